// The drop-in and SPIRV-Cross's own library, loaded side by side.
#pragma once

#include <spirv_cross_c.h>

#include <span>
#include <string>
#include <vector>

#include "tests/support/words.hpp"

// These are newer than Debian's header.
extern "C" {
long long spvc_constant_get_scalar_i64(spvc_constant, unsigned, unsigned);
void spvc_constant_set_scalar_fp16(spvc_constant, unsigned, unsigned, unsigned short);
void spvc_constant_set_scalar_i32(spvc_constant, unsigned, unsigned, int);
}

/// A function of a session's library: SPVC(session, compiler_compile)(session.compiler, &msl).
#define SPVC(session, name) (session).library.find<decltype(spvc_##name)>("spvc_" #name)

namespace smelt::test {

class Library {
 public:
  static const Library& drop_in();
  /// The one that SMELT_SPVC_REFERENCE names in the environment, or else the system's.
  static const Library& reference();

  /// Throws Failure if the library lacks it.
  template <typename Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  explicit Library(const char* path);
  void* address_of(const char* name) const;

  void* handle_;
};

/// A context, with a compiler and its options if the module parses.
class Session {
 public:
  Session(const Library& loaded, const Words& module, spvc_backend backend = SPVC_BACKEND_MSL);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { destroy_(context); }

  spvc_result set(spvc_compiler_option option, unsigned value) const;
  void bind(unsigned set, unsigned binding, unsigned buffer, unsigned texture,
            unsigned sampler) const;
  /// Installs the options first. Returns nothing if it fails.
  std::string compile() const;
  std::string error() const;

  std::span<const spvc_reflected_resource> resources(spvc_resource_type type) const;
  /// The buffers, images and samplers.
  std::vector<spvc_reflected_resource> descriptors() const;
  /// The one of those that has this name. Throws Failure if none has.
  spvc_reflected_resource descriptor(std::string_view name) const;

  const Library& library;
  spvc_context context = nullptr;
  spvc_compiler compiler = nullptr;
  spvc_compiler_options options = nullptr;

 private:
  decltype(spvc_context_destroy)* destroy_;
};

/// GLSL or SPIR-V, by its path from tests/spvc/shaders. Each is compiled once.
const Words& load_shader(const std::string& file);

}  // namespace smelt::test
