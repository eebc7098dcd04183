#include "tools/check/verify/nudge.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "tools/exec/metal/noise.hpp"

namespace smelt::verify {
namespace {

class Nudger {
 public:
  Nudger(const inspect::Module& module, std::uint32_t seed, double size)
      : exact_(InterestingValues(module).reals), noise_(seed), size_(size) {
    std::ranges::sort(exact_);
  }

  void nudge(const Field& field, exec::Bytes& bytes) {
    if (field.scalar.number != exec::Number::real) return;
    field.write(bytes, changed(field.scalar, field.read(bytes)));
  }

  void nudge(exec::Number number, std::span<std::uint32_t> words) {
    if (number != exec::Number::real) return;
    for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(changed({number}, word));
  }

  void nudge(std::map<std::uint32_t, exec::VertexData>& inputs) {
    for (auto& [location, data] : inputs) {
      for (exec::Texel& texel : data.values) nudge(data.number, texel);
    }
  }

 private:
  std::uint64_t changed(Scalar scalar, std::uint64_t bits) {
    const double real = scalar.decode(bits);
    // A NaN marks an output of a stand-in as unwritten.
    if (!std::isfinite(real) || std::ranges::binary_search(exact_, real)) return bits;
    return scalar.encode(real * (1 + noise_.within(size_)));
  }

  std::vector<double> exact_;
  metal::Noise noise_;
  double size_;
};

}  // namespace

exec::Job nudged(const inspect::Module& module, const Trial& trial, std::uint32_t seed,
                 double size) {
  Nudger nudger(module, seed, size);
  exec::Job job = trial.job;
  for (const Block& block : trial.blocks) {
    exec::Bytes& bytes = job.memory.buffers[block.buffer];
    block.for_each_field([&](const Field& field) { nudger.nudge(field, bytes); });
  }
  for (const auto& [buffer, field] : trial.stage_inputs) {
    nudger.nudge(field, job.memory.buffers[buffer]);
  }
  for (exec::Image& image : job.memory.images) nudger.nudge(image.number, image.words);
  if (auto* draw = std::get_if<exec::Vertices>(&job.work)) nudger.nudge(draw->attributes);
  if (auto* draw = std::get_if<exec::Fragments>(&job.work)) nudger.nudge(draw->varyings);
  return job;
}

}  // namespace smelt::verify
