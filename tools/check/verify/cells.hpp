// Every number that one trial can change, as one list that either side's outcome is read into.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/check/verify/probe.hpp"
#include "tools/check/verify/trial.hpp"
#include "tools/exec/outcome.hpp"

namespace smelt::verify {

struct Cell {
  enum class Kind : std::uint8_t { discard, port, buffer, image };

  Kind kind;
  Scalar scalar;
  /// Which of the probe's outputs, or of the trial's blocks or images.
  std::uint32_t source;
  /// A component, a byte offset, or a word of an image.
  std::uint32_t position;
  /// Of a discard or a port.
  std::uint32_t invocation = 0;
};

/// A cell's bits. Nothing if its invocation was discarded or the output does not exist.
using Reading = std::optional<std::uint64_t>;
using Readings = std::vector<Reading>;

/// In tolerances: up to one counts as equal. Integers are equal or infinitely far apart. Reals
/// below `smallest` get the tolerance of that size, since they may be what a subtraction left.
[[nodiscard]] double distance(Scalar scalar, Reading a, Reading b, double smallest = 0.01);

class Cells {
 public:
  Cells(const inspect::Module& module, const Probe& probe, const Trial& trial);

  [[nodiscard]] const std::vector<Cell>& all() const { return cells_; }

  /// An output that was never written reads as nothing.
  [[nodiscard]] Readings read_vulkan(const exec::Outcome& outcome) const;
  [[nodiscard]] Readings read_metal(const exec::Outcome& outcome) const;
  /// Of a cell in a buffer or an image.
  [[nodiscard]] Reading read_memory(const Cell& cell, const exec::Memory& memory) const;
  /// Describes something that the MSL wrote and that no cell covers, since the shader cannot.
  [[nodiscard]] std::optional<std::string> find_stray_write(const exec::Outcome& outcome) const;
  /// What the cell holds if the shader does nothing to it.
  [[nodiscard]] Reading initial(const Cell& cell) const;

  [[nodiscard]] std::size_t buffer_of(const Cell& cell) const {
    return trial_.blocks[cell.source].buffer;
  }

  [[nodiscard]] std::size_t image_of(const Cell& cell) const {
    return trial_.images[cell.source].image;
  }

  /// Such as "outColor (location 0)".
  [[nodiscard]] std::string output_name(const Cell& cell) const;
  /// Such as "component 2, pixel (3, 4)".
  [[nodiscard]] std::string place_name(const Cell& cell) const;

 private:
  const Probe& probe_;
  const Trial& trial_;
  Stage stage_;
  std::vector<Cell> cells_;
};

}  // namespace smelt::verify
