// The plan that step 3 walks: a function as a flat list of blocks, ifs, loops and their exits.
#pragma once

#include "cfg/constructs.hpp"

namespace smelt::cfg {

enum class StepKind : std::uint8_t {
  block,    ///< Run `block`, up to its branch.
  edge,     ///< Control passes from `block` to `target`: assign the phis there.
  switch_,  ///< Assign the phis of `block`'s targets, but for added ones, which get an `edge`.
  if_true,  ///< If `block`'s condition holds.
  if_case,  ///< If `block`'s selector passes `Plan::tests[index]`.
  if_flag,  ///< If flag `index` is set.
  else_,
  end_if,
  loop,        ///< Whose header is `block`.
  continuing,  ///< Where `continue` and the end of the loop's body lead.
  wrapper,     ///< A loop that runs once, so that `break` skips its remainder.
  end_loop,
  break_,
  continue_,
  clear_flag,  ///< Flag `index`. Comes before any other step that names the flag.
  set_flag,
};

/// A jump, and the setting of a flag, have the edge that they serve as `block` and `target`. Where
/// edges share a jump, that is the first. The `index` of a `break_` is a `BreakKind`.
struct Step {
  StepKind kind{};
  BlockId block{};
  BlockId target{};
  std::uint32_t index = 0;
};

enum class BreakKind : std::uint8_t {
  arrives,  ///< The end of this loop is where the edge leads.
  passes,   ///< A flag takes it further.
};

/// Whether a switch enters one of its cases.
struct CaseTest {
  /// The selector equals one of these labels, a range of `Plan::labels`.
  std::uint32_t first_label = 0;
  std::uint32_t label_count = 0;
  /// For the default: the selector equals none of them.
  bool is_negated = false;
  /// It also passes if the `if_case` just closed did, whose case falls through to this one.
  bool follows_previous = false;
};

/// What a set flag is on its way to do.
enum class FlagKind : std::uint8_t { leave_wrapper, break_loop, continue_loop, enter_block };
/// By `FlagKind`.
inline constexpr std::string_view flag_names[] = {"leave", "break_loop", "continue_loop",
                                                  "reached"};

struct Plan {
  List<Step> steps{};
  List<CaseTest> tests{};
  /// Indices into the successors of a switch.
  List<std::uint32_t> labels{};
  List<FlagKind> flags{};
};

/// Linear in the graph, plus one test for each wrapper that an exit crosses.
Plan plan_walk(const Graph& graph, const Order& order, const Constructs& constructs);

}  // namespace smelt::cfg
