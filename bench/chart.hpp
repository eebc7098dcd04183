#pragma once

#include <span>
#include <string>

namespace smelt::bench {

/// In MB of SPIR-V a second.
struct Speeds {
  std::string set;
  double smelt;
  double spirv_cross;
};

/// Two bars for each set, as SVG.
std::string draw_chart(std::span<const Speeds> sets);

}  // namespace smelt::bench
