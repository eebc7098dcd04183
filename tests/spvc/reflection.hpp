#pragma once

#include "tests/spvc/library.hpp"

namespace smelt::test {

/// The answers of the reflection calls for each entry point, as lines of text. They include all
/// that SDL_shadercross, Qt and DuckStation ask.
std::string describe_reflection(const Session& session);

}  // namespace smelt::test
