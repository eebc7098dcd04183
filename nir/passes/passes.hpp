// The passes that any target would want. Each is linear, and lives in a file of its name.
#pragma once

#include "nir/builder.hpp"
#include "nir/skeleton.hpp"

namespace smelt::nir {

/// Clamps indices, guards division, bounds loops and zeroes variables. It warns of what it cannot
/// check.
void make_safe(Module& module, std::uint64_t loop_limit);
/// The part of `make_safe` for the start of the entry point.
void zero_workgroup_memory(Builder& builder);

/// Turns a variable that only ever holds one constant array into a `constant_array`.
void promote_constant_arrays(Module& module);

/// Makes a task shader end when a function that it calls has emitted its mesh tasks.
void return_after_tasks(Module& module);

enum class TailBreaks : std::uint8_t { keep, remove };

/// What is left in a body, so that the passes after `remove_dead_code` need not search it.
struct Outline {
  bool has_wrapper_loop = false;
  bool has_continuing = false;
  /// Some `if` has an `else`, and either holds a jump or has an empty then-arm.
  bool has_uneven_arms = false;
  /// A variable lost its last reader, and the scan may have passed stores to it before that.
  bool may_have_dead_stores = false;
  /// At least that of its ifs and loops.
  std::uint32_t depth = 0;
};

/// Removes unused values, stores to unread scratch locals, empty ifs, and jumps to where control
/// goes anyway. A wrapper's last breaks are worth keeping until `simplify_arms` has used them.
Outline remove_dead_code(Module& module, List<ValueId>& body,
                         TailBreaks tail_breaks = TailBreaks::remove);

/// Leaves no empty then-arm, and nothing in an `else` beside an arm that ends in a jump. Returns
/// whether a jump may have become idle. `is_later` is scratch space that the functions of a module
/// share.
bool simplify_arms(Module& module, List<ValueId>& body, Store<bool, Node>& is_later);

/// Merges a loop's continuing part into its body where it can, keeping a counter as the step.
void shape_loops(Module& module, List<ValueId>& body);

/// A body that is deeper than this is too deep for a C++ compiler.
inline constexpr std::uint32_t deepest_left_alone = 240;
/// Puts the ifs of such a body side by side, each under a predicate.
void flatten_deep_ifs(Module& module, List<ValueId>& body);

/// Runs the passes from `promote_constant_arrays` on, in order.
void tidy(Module& module);
/// For a body that has since gained values and counted loops: runs the passes that those need.
void tidy_again(Module& module, List<ValueId>& body);

/// Computes in halves where the shader allows that: see `Module::relaxed`.
void relax_precision(Module& module);

/// Turns an `if` that only chooses a value into `?:`, `&&` or `||`.
void form_conditionals(Module& module, List<ValueId>& body, Skeleton& skeleton);
/// Makes the arms of an `if` store straight to the variable that their result is copied to.
/// Returns whether some arm now stores a variable to itself.
bool merge_copies(Module& module, List<ValueId>& body, Skeleton& skeleton);
/// Removes those stores, and the arms that they leave empty.
void remove_idle_copies(Module& module, List<ValueId>& body);
/// Moves each store at the end of a run of code up to the value that it stores.
void store_early(Module& module, List<ValueId>& body, Skeleton& skeleton);
/// Takes signed arithmetic off its detour through unsigned, where it cannot overflow.
void keep_signs(Module& module);

/// Runs those four, which only serve the reader. It must be the last to change the code.
void polish(Module& module);

}  // namespace smelt::nir
