// Where the library's exceptions end and become values.
#pragma once

#include <new>
#include <smelt/smelt.hpp>

#include "base/failure.hpp"
#include "spirv/read.hpp"

namespace smelt {

/// Adds the instruction and the source line that `failure` points at.
Error describe(const Failure& failure, spirv::Words words);

/// The same for warnings.
std::vector<Error> describe(std::span<const Failure> warnings, spirv::Words words);

/// Calls `work` with the words in the machine's byte order.
template <typename Work>
std::optional<Error> attempt(spirv::Words words, Work work) noexcept {
  try {
    std::vector<spirv::Word> swapped;
    words = spirv::in_native_order(words, swapped);
    try {
      work(words);
      return std::nullopt;
    } catch (const Failure& failure) {
      return describe(failure, words);
    }
  } catch (const std::bad_alloc&) {
    // Short enough for a string to hold without allocating.
    return Error{.kind = ErrorKind::limit, .message = "out of memory"};
  }
}

}  // namespace smelt
