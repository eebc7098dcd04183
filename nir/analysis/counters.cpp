// A counter is a local that its loop tests on every turn, and then writes in one place:
//
//     i = start
//     loop {
//       if (i >= n) break
//       ...                     each load here gives less than n
//       i = i + step
//     }
#include <algorithm>

#include "nir/analysis/ranges.hpp"
#include "nir/scan.hpp"

namespace smelt::nir {
namespace {

ValueId without_conversion(const Module& module, ValueId id) {
  const Node& node = module[id];
  return node.op == Op::convert && as_unsigned(node.type) == as_unsigned(module[node.first()].type)
             ? node.first()
             : id;
}

constexpr Op opposite_of(Op order) {
  return order == Op::lt ? Op::ge : order == Op::le ? Op::gt : order == Op::gt ? Op::le : Op::lt;
}

constexpr Op mirror_of(Op order) {
  return order == Op::lt ? Op::gt : order == Op::le ? Op::ge : order == Op::gt ? Op::lt : Op::le;
}

}  // namespace

inline Ranges::Variable* Ranges::variable_of(ValueId place) {
  const Node& node = module_[place];
  if (node.op != Op::local || as_unsigned(node.type) != uint_type) {
    return nullptr;
  }
  if (index_[place] == 0) {
    index_[place] = static_cast<std::uint32_t>(variables_.size());
    variables_.emplace_back();
  }
  return &variables_[index_[place]];
}

void Ranges::scan(std::span<const ValueId> body) {
  static constexpr auto matters = table_by_op([](Op op) {
    return op == Op::load || op == Op::store || op == Op::call ||
           info(op).effect == Effect::control;
  });
  run_begin_ = 0;
  nir::scan(module_, body, matters, [&](std::uint32_t position) {
    const Node& node = module_[body[position]];
    if (node.op == Op::load) {
      if (Variable* const variable = variable_of(node.first())) {
        index_[body[position]] = static_cast<std::uint32_t>(loads_.size());
        loads_.push_back({position, std::exchange(variable->latest_load, index_[body[position]])});
      }
    } else if (node.op == Op::store) {
      note_write(node.first(), node.second(), position);
    } else if (node.op == Op::call) {
      for (const ValueId argument : module_.operands_of(node)) {
        note_write(argument, {}, position);
      }
    } else {
      note_control(body, position);
      run_begin_ = position;
    }
  });
}

inline void Ranges::note_write(ValueId place, ValueId value, std::uint32_t position) {
  if (Variable* const variable = variable_of(place)) {
    variable->previous =
        std::exchange(variable->latest, {position, std::uint32_t(loops_.size()), value});
  }
}

void Ranges::note_control(std::span<const ValueId> body, std::uint32_t position) {
  const Node& node = module_[body[position]];
  if (node.op == Op::loop) {
    loops_.push_back({position, run_begin_, tests_.size()});
  } else if (loops_.empty()) {
    return;
  } else if (node.op == Op::if_) {
    // Every turn comes here, and goes on only if the condition is false.
    OpenLoop& loop = loops_.back();
    if (loop.open_ifs++ == 0 && !loop.was_continued) {
      const auto is_control = [&](ValueId id) {
        return info(module_[id].op).effect == Effect::control;
      };
      const auto jump = std::find_if(body.begin() + position + 1, body.end(), is_control);
      if (module_[*jump].op == Op::break_ || module_[*jump].op == Op::return_) {
        note_test(node.first(), false, std::uint32_t(jump - body.begin()), deepest);
      }
    }
  } else if (node.op == Op::end_if) {
    --loops_.back().open_ifs;
  } else if (node.op == Op::continue_) {
    loops_.back().was_continued = true;
  } else if (node.op == Op::end_loop) {
    end_loop();
  }
}

void Ranges::note_test(ValueId condition, bool holds, std::uint32_t position, int depth) {
  const Node& node = module_[condition];
  if (depth > 0 && (node.op == Op::not_ || node.op == (holds ? Op::and_ : Op::or_))) {
    for (const ValueId operand : module_.operands_of(node)) {
      note_test(operand, holds != (node.op == Op::not_), position, depth - 1);
    }
  } else if (has(node.op, Trait::comparison) && node.op != Op::eq && node.op != Op::ne &&
             as_unsigned(module_[node.first()].type) == uint_type) {
    const Op order = holds ? node.op : opposite_of(node.op);
    const auto note = [&](ValueId tested, Op comparison, ValueId bound) {
      const ValueId load = without_conversion(module_, tested);
      if (module_[load].op == Op::load && loads_[index_[load]].position > loops_.back().begin) {
        tests_.push_back({module_[load].first(), comparison, bound, position});
      }
    };
    note(node.first(), order, node.second());
    note(node.second(), mirror_of(order), node.first());
  }
}

void Ranges::end_loop() {
  const OpenLoop loop = loops_.back();
  for (const Test& test : std::span(tests_).subspan(loop.first_test)) {
    Variable& variable = variables_[index_[test.variable]];
    if (variable.latest.position < test.position || variable.latest.depth != loops_.size() ||
        variable.previous.position > loop.begin) {
      continue;
    }
    // Each load is taken off the list once, so a second test of a variable finds none.
    for (std::uint32_t& next = variable.latest_load; loads_[next].position > test.position;
         next = loads_[next].previous) {
      if (loads_[next].position < variable.latest.position) {
        loads_[next].counter = static_cast<std::uint32_t>(counters_.size());
      }
    }
    const bool is_just_before = variable.previous.position >= loop.run_begin;
    counters_.push_back({test, is_just_before ? variable.previous.value : ValueId{},
                         step_of(variable.latest.value, test.variable)});
  }
  tests_.resize(loop.first_test);
  loops_.pop_back();
}

std::optional<std::int64_t> Ranges::step_of(ValueId value, ValueId variable) const {
  if (!value) {
    return std::nullopt;
  }
  const Node& sum = module_[without_conversion(module_, value)];
  const ValueId load = without_conversion(module_, sum.first());
  const Node& amount = module_[sum.second()];
  if ((sum.op != Op::add && sum.op != Op::sub) || amount.op != Op::constant ||
      module_[load].op != Op::load || module_[load].first() != variable ||
      loads_[index_[load]].position < loops_.back().begin) {
    return std::nullopt;
  }
  return constant_as_signed(module_, amount) * (sum.op == Op::add ? 1 : -1);
}

}  // namespace smelt::nir
