#pragma once

#include <stdexcept>

namespace smelt::test {

/// Thrown when a step of a test cannot go on. GoogleTest prints the message and fails the test.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace smelt::test
