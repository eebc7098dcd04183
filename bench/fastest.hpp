#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace smelt::bench {

/// Shows each benchmark's median, and keeps its fastest repetition: whatever else the machine does
/// only ever slows one down.
class FastestTimes : public benchmark::ConsoleReporter {
 public:
  FastestTimes() : ConsoleReporter(OO_Tabular) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      has_error_ |= run.error_occurred;
      if (run.error_occurred || run.aggregate_name == "median") {
        ConsoleReporter::ReportRuns({run});
      } else if (run.run_type == Run::RT_Iteration) {
        const double seconds = run.cpu_accumulated_time / double(run.iterations);
        double& fastest = seconds_.try_emplace(run.run_name.function_name, seconds).first->second;
        fastest = std::min(fastest, seconds);
      }
    }
  }

  /// In seconds. NaN for a benchmark that did not run.
  [[nodiscard]] double of(const std::string& name) const {
    const auto found = seconds_.find(name);
    return found == seconds_.end() ? NAN : found->second;
  }
  [[nodiscard]] bool has_error() const { return has_error_; }

 private:
  std::map<std::string, double> seconds_;
  bool has_error_ = false;
};

}  // namespace smelt::bench
