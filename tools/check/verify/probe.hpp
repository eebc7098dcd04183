// The shader as Vulkan runs it: wrapped in a new entry point that copies its outputs and its
// hazards to a buffer, so that they arrive with no clipping, blending or conversion.
#pragma once

#include <span>
#include <vector>

#include "tools/check/verify/report.hpp"
#include "tools/exec/inspect/ports.hpp"

namespace smelt::verify {

/// What a run looks for. Each choice costs the driver another compilation.
struct Instruments {
  /// A number in the report stands for every undefined value. See JunkWriter::choose.
  bool writes_junk = false;
  bool watches_races = false;
  /// Not together with junk.
  bool watches_influence = false;
  /// For races. It changes the report, and not the shader.
  bool has_large_table = false;
  /// Without it, the shader only records its outputs.
  bool watches_hazards = true;
};

class Probe {
 public:
  /// Leaves out the outputs that the options drop or replace. Throws exec::RunError if another
  /// cannot be captured. The entry point of a stand-in only copies, and so is not watched.
  explicit Probe(const inspect::Module& module, const Options& options = {},
                 bool is_stand_in = false);

  [[nodiscard]] bool is_stand_in() const { return is_stand_in_; }

  [[nodiscard]] const std::vector<inspect::Port>& outputs() const { return outputs_; }
  /// Whether the options ask for an output of a fragment function that the shader may not have.
  [[nodiscard]] bool is_added(const std::string& attribute) const;
  [[nodiscard]] std::uint32_t record_size() const;

  /// The shader, with no change but for the formats of its storage images.
  [[nodiscard]] exec::Shader widened() const;
  [[nodiscard]] exec::Shader instrument(Instruments instruments) const;

  /// Adds the report as the job's last buffer, and numbers the bindings as `instrument` does.
  [[nodiscard]] exec::Job with_report(exec::Job job, Instruments instruments) const;

  /// The Hazard bits of a run, from its report.
  [[nodiscard]] std::uint32_t read_hazards(std::span<const std::uint32_t> words) const;

 private:
  const inspect::Module& module_;
  std::vector<inspect::Port> outputs_;
  bool is_stand_in_;
  bool adds_sample_mask_;
  bool adds_depth_;
};

/// The number of vertices or fragments.
[[nodiscard]] std::size_t invocation_count(const exec::Job& job);

}  // namespace smelt::verify
