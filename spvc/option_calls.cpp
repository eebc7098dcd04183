// The calls that set options.
#include "spvc/compiler.hpp"

namespace smelt::spvc {

struct OptionsHandle {
  Context* context;
  Backend backend;
  OptionValues values;
};

namespace {

Status set_option(OptionsHandle* handle, const char* call, Word option, Word value) {
  return run(handle, call, [&](OptionsHandle& options) {
    if (options.backend != Backend::msl) {
      reject_backend(options.backend);
    }
    if ((option & (glsl_option | hlsl_option)) != 0) {
      reject_argument("option ", option % common_option, " is for ",
                      (option & glsl_option) != 0 ? "GLSL" : "HLSL", ", and not for MSL");
    }
    // A value that is refused stays, so that compiling fails for a host that does not check.
    options.values[option] = value;
    check_option(option, value);
  });
}

}  // namespace

SPVC_CALL Status spvc_compiler_create_compiler_options(Compiler* handle, OptionsHandle** options) {
  return run(handle, __func__, [&](Compiler& compiler) {
    required(options) = &compiler.context->keep(
        OptionsHandle{compiler.context, compiler.backend, compiler.request.option_values});
  });
}

SPVC_CALL Status spvc_compiler_options_set_bool(OptionsHandle* options, Word option, Bool value) {
  return set_option(options, __func__, option, value != 0 ? 1 : 0);
}

SPVC_CALL Status spvc_compiler_options_set_uint(OptionsHandle* options, Word option, Word value) {
  return set_option(options, __func__, option, value);
}

SPVC_CALL Status spvc_compiler_install_compiler_options(Compiler* handle, OptionsHandle* options) {
  return run(handle, __func__, [&](Compiler& compiler) {
    compiler.request.option_values = required(options).values;
  });
}

}  // namespace smelt::spvc
