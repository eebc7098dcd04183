// From a host's bindings to smelt's, and from smelt's manifest back to the host's variables.
//
// SPIRV-Cross's bindings always name a buffer, a texture and a sampler slot, of which it reads only
// those that a used resource needs; hosts leave the rest zero or unset. smelt keeps automatic slots
// clear of every slot that it is given, so it is given just those that count.
#pragma once

#include "spvc/compiler.hpp"

namespace smelt::spvc {

class Bindings {
 public:
  /// Adds the slots and the constant samplers to `options`, whose other members are settled.
  Bindings(Compiler& compiler, Options& options);

  /// Fills in the resources and the used bindings from the manifest. Fails if a resource is not
  /// where the host will bind it, since this API has no way to tell the host.
  void read_manifest(Translation& translation) const;

 private:
  struct Resource {
    SpvId id;
    Type type;
    /// As smelt has them, and as the host's bindings do.
    Word set;
    Word binding;
    BindingKey key;
    bool is_in_argument_buffer;
    /// The MSL has a place for it.
    bool is_declared;
  };

  Resource read_resource(const Variable& variable) const;
  SlotBinding slots_of(const Resource& resource, const ResourceBinding2& given) const;
  void add_slots();
  void add_samplers();
  void check_placement(const Resource& resource, const BoundResource& bound) const;

  Compiler& compiler_;
  Options& options_;
  std::vector<Resource> resources_;
};

}  // namespace smelt::spvc
