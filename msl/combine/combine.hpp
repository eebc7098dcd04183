// Puts finished translations into one file. It works on their text, so that a translation that is
// not combined pays nothing for it.
//
//   read each one's definitions -> group the equal ones -> name the groups -> write each group once
#pragma once

#include <map>
#include <string>

#include "msl/combine/source.hpp"

namespace smelt::msl::combine {

class Combiner {
 public:
  /// Borrows both arguments. Fails if the shader cannot share a file with those before it.
  void add(std::string_view msl, const Manifest& manifest);

  struct File {
    std::string text;
    /// In the order added.
    std::vector<Manifest> manifests;
  };
  /// At least one shader must have been added.
  File finish() &&;

 private:
  std::vector<Source> sources_;
  /// The first declaration of each id.
  std::map<std::uint32_t, const ConstantUse*> function_constants_;
};

}  // namespace smelt::msl::combine
