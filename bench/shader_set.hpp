#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace smelt::bench {

struct ShaderSet {
  std::string name;
  /// Only the shaders that both translators take, so that both are timed on the same work.
  std::vector<std::vector<std::uint32_t>> shaders{};
  std::vector<std::filesystem::path> files{};
  std::size_t bytes = 0;
  std::size_t unreadable = 0;
  std::size_t refused_by_smelt = 0;
  std::size_t refused_by_spirv_cross = 0;
  std::size_t left_out = 0;
};

/// The sets games, samples and production if `folder` is the corpus, or else one set of every
/// shader below it.
[[nodiscard]] std::vector<ShaderSet> load_sets(const std::filesystem::path& folder);

}  // namespace smelt::bench
