#include "base/failure.hpp"

#include <cstdio>
#include <cstdlib>

namespace smelt {

void throw_failure(Cause cause, Origin origin, std::initializer_list<MessagePart> message) {
  std::string text;
  for (const MessagePart& part : message) {
    text += part.is_number ? std::to_string(part.number) : std::string(part.text);
  }
  if (const char* const stop = std::getenv("SMELT_ABORT_ON_ERROR"); stop && *stop != '\0') {
    std::fprintf(stderr, "smelt: %s\n", text.c_str());
    std::abort();
  }
  throw Failure{cause, origin, std::move(text)};
}

}  // namespace smelt
