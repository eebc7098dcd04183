// Bounds on 32-bit integers: from constants, masks and the like, and from the tests of loops.
#pragma once

#include <optional>

#include "nir/module.hpp"

namespace smelt::nir {

/// Both ends are included. For a vector, it holds every component.
struct Range {
  bool holds(Range other) const { return low <= other.low && other.high <= high; }

  std::int64_t low;
  std::int64_t high;
};

inline constexpr Range int_range{INT32_MIN, INT32_MAX};

/// What `add`, `sub`, `mul`, `neg` or `shl` would give if it did not wrap, if that is known.
std::optional<Range> exact_result(Op op, Range left, Range right);

class Ranges {
 public:
  explicit Ranges(const Module& module) : module_(module), index_(module.nodes.size()) {}

  /// Finds the counters of the body's loops. It is linear.
  void scan(std::span<const ValueId> body);
  /// Of a value in a body that was scanned. It looks only a few operations deep.
  Range of(ValueId value) const { return of(value, deepest); }

 private:
  static constexpr int deepest = 7;

  struct Write {
    std::uint32_t position = 0;
    /// How many loops are around it.
    std::uint32_t depth = 0;
    /// None if a call does the writing.
    ValueId value{};
  };
  struct Variable {
    Write latest{};
    Write previous{};
    std::uint32_t latest_load = 0;
  };
  struct Load {
    std::uint32_t position;
    /// The load of the same variable before it.
    std::uint32_t previous;
    /// What has been tested of the variable by the time of this load.
    std::uint32_t counter = no_index;
  };
  /// A loop goes on only if `variable comparison bound`.
  struct Test {
    ValueId variable;
    Op comparison;
    ValueId bound;
    /// Of the jump that leaves otherwise.
    std::uint32_t position;
  };
  struct Counter {
    Test test;
    /// Its value before the loop, and what each turn adds. Either may be unknown.
    ValueId start;
    std::optional<std::int64_t> step;
  };
  struct OpenLoop {
    std::uint32_t begin;
    /// Where the straight run of code before the loop begins.
    std::uint32_t run_begin;
    std::size_t first_test;
    std::uint32_t open_ifs = 0;
    bool was_continued = false;
  };

  inline Variable* variable_of(ValueId place);
  inline void note_write(ValueId place, ValueId value, std::uint32_t position);
  void note_control(std::span<const ValueId> body, std::uint32_t position);
  void note_test(ValueId condition, bool holds, std::uint32_t position, int depth);
  void end_loop();
  std::optional<std::int64_t> step_of(ValueId value, ValueId variable) const;
  Range of(ValueId id, int depth) const;
  std::optional<Range> of_operation(const Node& node, int depth) const;
  std::optional<Range> of_load(ValueId id, int depth) const;
  std::optional<Range> of_counter(const Counter& counter, int depth) const;

  const Module& module_;
  /// Into `variables_` for a local, and into `loads_` for a load of one. The first of each is
  /// blank.
  Store<std::uint32_t, Node> index_;
  List<Variable> variables_{1};
  List<Load> loads_{Load{}};
  List<Counter> counters_;
  List<OpenLoop> loops_;
  List<Test> tests_;
  std::uint32_t run_begin_ = 0;
};

}  // namespace smelt::nir
