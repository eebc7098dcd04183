// Seeded inputs for a shader that comes with none.
#pragma once

#include <string>
#include <vector>

#include "tools/check/verify/blocks.hpp"
#include "tools/check/verify/stage_layout.hpp"

namespace smelt::verify {

struct StorageImage {
  std::string name;
  std::size_t image;
};

struct Trial {
  exec::Job job{};
  std::vector<Block> blocks{};
  std::vector<StorageImage> images{};
  /// Of a stand-in: the index of a buffer, and a field there that holds an input.
  std::vector<std::pair<std::size_t, Field>> stage_inputs{};
};

/// What the trials are made from, besides the shader.
struct Inputs {
  std::uint64_t seed = 1;
  /// The least size of each runtime array.
  std::size_t array_bytes = 0;
  /// After the plain trials, each of this many interesting integers is every integer in one trial,
  /// and most in another.
  std::size_t max_interesting = 40;
  /// Whether all trials have buffers of the same sizes, so that they can trade them.
  bool has_one_shape = false;
  /// Whether the driver can compare a depth with the red channel of a colour image.
  bool compares_colours = false;
  /// If the shader stands in for one of another stage.
  const StageLayout* layout = nullptr;
};

/// Trials that one pipeline can run, each with data of another style. Throws exec::RunError.
[[nodiscard]] std::vector<Trial> make_trials(const inspect::Module& module, const Inputs& inputs);

}  // namespace smelt::verify
