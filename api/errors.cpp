#include "api/errors.hpp"

#include "spirv/location.hpp"

namespace smelt {

static_assert(int(Cause::invalid) == int(ErrorKind::invalid) &&
              int(Cause::internal) == int(ErrorKind::internal));

Error describe(const Failure& failure, spirv::Words words) {
  Error error{.kind = static_cast<ErrorKind>(failure.cause), .message = failure.message};
  if (failure.origin != no_origin) {
    spirv::Location location = spirv::locate(words, failure.origin);
    error.instruction = std::move(location.instruction);
    error.word_offset = failure.origin;
    error.source_file = std::move(location.file);
    error.source_line = location.line;
  }
  return error;
}

}  // namespace smelt
