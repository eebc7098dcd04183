// Runs SPIR-V on a Vulkan driver, with no window. The driver is only ever loaded in a child.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/exec/outcome.hpp"

namespace smelt::vulkan {

struct Driver {
  /// With its version, as in "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6".
  std::string name{};
  std::uint32_t subgroup_size = 0;
  /// As AmberScript names them: "shaderInt64", "Float16Int8Features.shaderFloat16".
  std::set<std::string> features{};
  /// Of the device and of the instance.
  std::set<std::string> extensions{};
};

/// Describes the device that `run` uses: lavapipe if it is there, or else the first.
/// Throws exec::RunError if there is none.
[[nodiscard]] Driver find_driver();

/// Builds one pipeline and runs each job on it, so the jobs may differ only in their data, their
/// counts and their facing. Returns an outcome for each. Throws exec::RunError.
[[nodiscard]] std::vector<exec::Outcome> run(const exec::Shader& shader,
                                             std::span<const exec::Job> jobs,
                                             support::TimeLimit limit);

/// Runs a kernel many times, with inputs that depend on earlier results. It loads the driver, so
/// it is for a child alone. Throws exec::RunError.
class Session {
 public:
  Session(const exec::Shader& shader, const exec::Job& job);
  ~Session();

  /// The job may differ from the first only in its data and its number of workgroups. `memory` has
  /// the same shape, and gets what the kernel may have written.
  void run(const exec::Job& job, exec::Memory& memory) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace smelt::vulkan
