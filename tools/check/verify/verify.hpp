// Runs a shader's SPIR-V on Vulkan and its MSL on the CPU, on seeded inputs, and compares them.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <string>

#include "tools/check/suite/finding.hpp"
#include "tools/check/verify/compare.hpp"
#include "tools/exec/metal/toolchain.hpp"
#include "tools/exec/metal/translator.hpp"
#include "tools/exec/vulkan/vulkan.hpp"

namespace smelt::verify {

struct Request {
  /// Its options also choose the entry point.
  metal::Translator translator{};
  std::uint64_t seed = 1;
  /// For each run on the CPU.
  std::chrono::seconds time_limit{10};
  /// Without it, the driver gets even a module that breaks the rules.
  bool requires_valid_module = true;
  /// Whether a kernel that passes its seeded trials gets more from a search.
  bool searches = true;
};

/// Passed is "agrees", and failed is "differs".
[[nodiscard]] suite::Finding check(const exec::Words& module, const Request& request,
                                   const metal::Toolchain& toolchain, const vulkan::Driver& driver);

/// A trial that the MSL fails. It refers to the Verifier that found it.
struct Counterexample {
  const Reference* reference;
  std::size_t trial;
  /// As in Difference.
  std::optional<std::size_t> cell{};
};

/// The parts of `check`, for judging many texts against one reference. Throws exec::RunError.
class Verifier {
 public:
  Verifier(const exec::Words& module, const Request& request, const metal::Toolchain& toolchain,
           const vulkan::Driver& driver);

  /// Judges the translator's MSL. If that is inconclusive and inputs led out of bounds, it tries
  /// longer buffers, and then a robust version of the shader. It also tries that if many trials
  /// were lost so. The two below use the last of these that gave the verdict.
  [[nodiscard]] suite::Finding run();

  [[nodiscard]] std::string translate() const { return request_.translator.translate(shader_); }
  [[nodiscard]] suite::Finding judge(const std::string& msl);
  /// Of the last text, if it differed or did not compile.
  [[nodiscard]] const std::optional<Counterexample>& counterexample() const {
    return counterexample_;
  }

 private:
  void make_references();
  /// Whether a kernel lost a quarter of them in ways that its robust version cannot.
  [[nodiscard]] bool has_lost_many_trials() const;

  /// With the tessellation modes that the shader leaves open.
  Request request_;
  const metal::Toolchain& toolchain_;
  std::uint32_t simd_width_;
  exec::Shader shader_;
  Inputs inputs_;
  /// With the default specialization constants, and with others if there are any.
  std::deque<Reference> references_;
  std::optional<Counterexample> counterexample_;
  bool is_robust_ = false;
  /// Whether the last verdict was inconclusive in a way that staying in bounds may mend.
  bool needs_room_ = false;
};

}  // namespace smelt::verify
