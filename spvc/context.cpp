// The calls that make contexts, modules and compilers.
#include "spvc/context.hpp"

#include <new>

#include "spvc/compiler.hpp"

namespace smelt::spvc {

/// Empty once a compiler has taken it.
struct ParsedModule {
  std::optional<Module> module;
};

Status Context::report_exception(const char* call) noexcept {
  Status status = Status::unsupported_spirv;
  try {
    try {
      throw;
    } catch (const Failure& failure) {
      last_error = std::string(call) + ": " + failure.message;
      status = failure.cause == Cause::invalid   ? Status::invalid_spirv
               : failure.cause == Cause::options ? Status::invalid_argument
                                                 : status;
    } catch (const std::logic_error& error) {
      last_error = std::string(call) + ": a fault in smelt: " + error.what();
    }
  } catch (...) {
    // Short enough for a string to hold without allocating.
    last_error = "no memory";
    status = Status::out_of_memory;
  }
  if (callback != nullptr) {
    callback(user_data, last_error.c_str());
  }
  return status;
}

SPVC_CALL void spvc_get_version(unsigned* major, unsigned* minor, unsigned* patch) {
  for (const auto& [part, number] : {std::pair(major, 0U), {minor, 68U}, {patch, 0U}}) {
    if (part != nullptr) {
      *part = number;
    }
  }
}

SPVC_CALL const char* spvc_get_commit_revision_and_timestamp() {
  return "smelt " SMELT_VERSION ", in place of SPIRV-Cross";
}

SPVC_CALL Status spvc_context_create(Context** context) {
  if (context == nullptr) {
    return Status::invalid_argument;
  }
  *context = new (std::nothrow) Context;
  return *context != nullptr ? Status::success : Status::out_of_memory;
}

SPVC_CALL void spvc_context_destroy(Context* context) { delete context; }

SPVC_CALL void spvc_context_release_allocations(Context* handle) {
  run(handle, __func__, [](Context& context) { context.release(); });
}

SPVC_CALL const char* spvc_context_get_last_error_string(Context* context) {
  return context != nullptr ? context->last_error.c_str() : "";
}

SPVC_CALL void spvc_context_set_error_callback(Context* handle, Context::Callback callback,
                                               void* user_data) {
  run(handle, __func__, [&](Context& context) {
    context.callback = callback;
    context.user_data = user_data;
  });
}

SPVC_CALL Status spvc_context_parse_spirv(Context* handle, const Word* words, std::size_t count,
                                          ParsedModule** parsed) {
  return run(handle, __func__, [&](Context& context) {
    const Binary& binary =
        context.make<Binary>(count == 0 ? Words() : Words(&required(words), count));
    required(parsed) = &context.keep(ParsedModule{Module(binary)});
  });
}

// Every back end can reflect, and Qt reflects through that of GLSL. So the others fail only when
// they are asked for something of their own.
SPVC_CALL Status spvc_context_create_compiler(Context* handle, Backend backend,
                                              ParsedModule* parsed, CaptureMode mode,
                                              Compiler** compiler) {
  return run(handle, __func__, [&](Context& context) {
    std::optional<Module>& module = required(parsed).module;
    Compiler*& made = required(compiler);
    if (backend > Backend::json) {
      reject_argument("there is no back end with the number ", Word(backend));
    }
    if (mode > CaptureMode::take_ownership) {
      reject_argument("there is no capture mode with the number ", Word(mode));
    }
    if (!module) {
      reject_argument("another compiler has taken the module; use SPVC_CAPTURE_MODE_COPY");
    }
    if (mode == CaptureMode::copy) {
      made = &context.make<Compiler>(context, backend, *module);
    } else {
      made = &context.make<Compiler>(context, backend, std::move(*module));
      module.reset();
    }
  });
}

}  // namespace smelt::spvc
