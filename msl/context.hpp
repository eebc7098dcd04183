// What the parts of the printer share.
#pragma once

#include "msl/helpers.hpp"
#include "msl/mark.hpp"
#include "msl/types.hpp"
#include "msl/usage.hpp"

namespace smelt::msl {

/// What goes wherever a resource or a parameter does.
struct Companions {
  /// Of a combined texture and sampler.
  Name sampler{};
  /// A buffer's size or a texture's swizzle.
  Name number{};
};

/// How the entry point provides a global.
struct Provision {
  /// It is a member of `in` or `out`, and is passed with that.
  bool is_stage_member = false;
  Companions companions{};
  /// Inputs that are interpolated by hand: their first part in `Context::interpolants`.
  std::uint32_t first_interpolant = 0;
};

/// A member of `in`.
struct Interpolant {
  /// None if the stage before does not output it.
  Name member;
  bool is_flat;
  TypeId type;
};

struct Context {
  Context(const nir::Module& source, const Layouts& its_layouts, const Options& wanted,
          std::vector<Mark>* its_marks)
      : module(source),
        layouts(its_layouts),
        options(wanted),
        marks(its_marks),
        versions(wanted),
        placements(settle_placements(source, wanted)),
        names(source),
        types(source, its_layouts, names, versions),
        usage(source, versions, placements),
        provisions(source.globals.size()),
        out(1024 + 20 * std::size_t{source.nodes.size()} + 40 * source.members.size() +
                64 * source.functions.size(),
            source.most_output_bytes) {}

  /// Of the variable, or of its sampler if it is combined.
  Name name_of(const Resource& resource) {
    const ValueId variable = resource.descriptor->variable;
    const Name sampler = provisions[module[variable].literal].companions.sampler;
    return resource.table == Table::sampler && sampler ? sampler : names.of(variable);
  }

  const nir::Module& module;
  const Layouts& layouts;
  const Options& options;
  std::vector<Mark>* marks;
  Versions versions;
  const Placements placements;
  Names names;
  Types types;
  Usage usage;
  Helpers helpers;
  /// By global.
  List<Provision> provisions;
  List<Interpolant> interpolants;
  /// By function.
  List<Name> function_names;
  /// Of the current function's parameters.
  List<std::pair<ValueId, Companions>> parameter_companions;
  /// Constant arrays that were named, and so must be defined at program scope.
  List<ValueId> tables;
  /// The types of `in` and `out`, if the entry point has them.
  Name input_type;
  Name output_type;
  /// The printers note here what they come to need.
  Manifest manifest;
  Text out;
};

}  // namespace smelt::msl
