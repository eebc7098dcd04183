// Names the shapes that a sample has, so that a test can tell when the generator stops making one.
#pragma once

#include <map>
#include <string_view>

#include "tests/graphs/generate.hpp"

namespace smelt::test {

inline constexpr std::size_t feature_count = 37;

/// How often the sample meets each feature that it was searched for. Edges, phis and uses count
/// only where a walk goes.
std::map<std::string_view, int> count_features(const Sample& sample);

}  // namespace smelt::test
