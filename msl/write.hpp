// NIR to MSL.
#pragma once

#include <string>

#include "msl/layout.hpp"

namespace smelt::msl {

struct Settings {
  /// Zero allows any.
  std::uint32_t newest_version = 0;
  bool decoration_binding = false;
  bool flip_vert_y = false;
  bool assert_layout = false;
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
