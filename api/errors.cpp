#include "api/errors.hpp"

#include "spirv/words/location.hpp"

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

std::vector<Error> describe(std::span<const Failure> warnings, spirv::Words words) {
  // Finding a source line takes a pass over the module.
  constexpr std::size_t most_located = 100;
  std::vector<Error> described;
  for (const Failure& warning : warnings) {
    const Origin origin = described.size() < most_located ? warning.origin : no_origin;
    described.push_back(describe({warning.cause, origin, warning.message}, words));
  }
  return described;
}

}  // namespace smelt
