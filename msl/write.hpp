// NIR to MSL.
#pragma once

#include <string>
#include <vector>

#include "msl/layout.hpp"

namespace smelt::msl {

/// Where the text of a statement, a condition or a declaration is.
struct Mark {
  std::size_t offset;
  nir::ValueId node;
};

struct Settings {
  /// Zero allows any.
  std::uint32_t newest_version = 0;
  bool decoration_binding = false;
  bool flip_vert_y = false;
  bool assert_layout = false;
  /// If set, gets the marks, in the order of the text.
  std::vector<Mark>* marks = nullptr;
};

struct Shader {
  std::string text{};
  std::string entry_point{};
  std::uint32_t lowest_version = 0;
  bool rasterization_disabled = false;
  bool needs_invariance = false;
};

/// `module` has been through `split_accesses` and NIR's passes.
Shader write(const nir::Module& module, const Layouts& layouts, const Settings& settings);

}  // namespace smelt::msl
