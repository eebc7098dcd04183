// Lets a run show which of a kernel's values reach its outputs. A sample of its instructions are
// sites. The report says which sites ran, and can mute any of them: a number then becomes zero, and
// a bool its opposite. A site whose muting changes an output is one where a fault would show.
#pragma once

#include <bitset>
#include <span>

#include "tools/check/verify/report.hpp"

namespace smelt::verify {

inline constexpr std::uint32_t max_sites = 512;
using Sites = std::bitset<max_sites>;

/// The sites that ran.
struct Coverage {
  [[nodiscard]] Sites any() const { return when_true | when_false; }
  /// Returns whether `other` had anything new.
  bool add(const Coverage& other);

  /// Only a single bool can be false.
  Sites when_true, when_false;
};

class InfluenceWatch {
 public:
  /// The words that it needs in the report: three sets of sites.
  static constexpr std::uint32_t set_size = max_sites / 32;
  static constexpr std::uint32_t report_size = 3 * set_size;

  [[nodiscard]] static std::size_t count_sites(const inspect::Module& module);

  /// These take the whole report.
  static void mute(const Sites& sites, std::span<std::uint32_t> report);
  [[nodiscard]] static Coverage read_coverage(std::span<const std::uint32_t> report);

  InfluenceWatch(Editor& editor, Report& report);

  /// These emit code that starts an invocation, and that ends it.
  void start();
  void finish();
  /// Emits an instruction of a function.
  void emit(Instruction instruction);

 private:
  enum Set : std::uint32_t { muted, when_true, when_false };

  Id place_in_report(std::uint32_t word);
  void note(Set set, std::uint32_t site, Id bit);

  Editor& editor_;
  Report& report_;
  Id uint_;
  /// By result.
  std::map<Id, std::uint32_t> sites_;
  /// An invocation's copies of those words of the report that are in use, by their positions.
  std::map<std::uint32_t, Id> variables_;
};

}  // namespace smelt::verify
