// Large cuts. Each changes a few instructions, and then drops all the code that only those needed.
// Unlike spirv-reduce's, they bring in no OpUndef, which would make `verify` excuse a difference.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "tools/exec/job.hpp"

namespace smelt::reduce {

enum class Cut {
  /// Removes a store, a call, a barrier or the like.
  effect,
  /// Makes a conditional branch or a switch go one way.
  branch_to_false,
  branch_to_true,
  /// Replaces a value by zero, or by an operand of the same type.
  value_to_zero,
  value_to_first_operand,
  value_to_last_operand,
};

inline constexpr std::array all_cuts = {
    Cut::effect,        Cut::branch_to_false,        Cut::branch_to_true,
    Cut::value_to_zero, Cut::value_to_first_operand, Cut::value_to_last_operand};

/// Names an instruction in a way that outlasts most cuts elsewhere: by its result, or else by the
/// last result before it and by how far it is from that.
using Place = std::pair<std::uint32_t, std::uint32_t>;

/// The instructions of a valid module that the cut applies to, in their order.
[[nodiscard]] std::vector<Place> list_places(const exec::Words& module, Cut cut);

/// The result may be invalid.
[[nodiscard]] exec::Words apply_cut(const exec::Words& module, Cut cut,
                                    std::span<const Place> places);

enum class Locals { kept, promoted };

/// The module itself if it is invalid. Promoting its local variables to values spares the cuts
/// their stores, whose removal would only leave them undefined.
[[nodiscard]] exec::Words without_dead_code(const exec::Words& module,
                                            Locals locals = Locals::kept);

}  // namespace smelt::reduce
