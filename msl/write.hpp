// NIR to MSL.
#pragma once

#include <smelt/manifest.hpp>
#include <smelt/options.hpp>
#include <string>
#include <vector>

#include "msl/layout/layout.hpp"
#include "msl/mark.hpp"

namespace smelt::msl {

/// What is wanted besides the shader. Each may be null.
struct Extras {
  /// In the order of the text.
  std::vector<Mark>* marks = nullptr;
  /// After a failure, the functions as far as they were printed.
  std::string* unfinished = nullptr;
};

struct Shader {
  std::string text{};
  Manifest manifest{};
};

/// `module` has been through NIR's passes and `split_accesses`.
Shader write(const nir::Module& module, const Layouts& layouts, const Options& options,
             const Extras& extras);

}  // namespace smelt::msl
