#pragma once

#include <filesystem>
#include <string>

#include "tools/support/child.hpp"

namespace smelt::metal {

/// Clang, and the runtime's metal_stdlib precompiled for it in the user's cache folder.
class Toolchain {
 public:
  /// Precompiles the library unless that is cached. Throws run::Stop if there is no Clang.
  Toolchain();

  /// Builds C++ that uses metal_stdlib into a shared library.
  [[nodiscard]] support::Child build(const std::string& source, const std::string& library) const;

 private:
  std::string clang_;
  std::filesystem::path folder_;
};

}  // namespace smelt::metal
