#include "msl/schedule.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

using nir::Effect;
using nir::Node;
using nir::Op;
using nir::Space;

/// Keeps lines short, and the printer's recursion shallow.
constexpr std::uint32_t heaviest_expression = 22;
constexpr std::uint32_t never = no_index;

/// "Thread" is all of a thread's own memory but the function's locals.
enum Access : std::uint8_t {
  reads_locals = 1,
  reads_thread = 2,
  reads_shared = 4,
  writes_locals = 8,
  writes_thread = 16,
  writes_shared = 32,
  writes = writes_locals | writes_thread | writes_shared,
  /// The result depends on which invocations take part.
  needs_company = 64,
};

bool is_always_spelled_out(const Node& node) { return node.is_place() || node.has(nir::is_handle); }

/// Whether reading it twice is as clear as reading a name for it twice.
bool is_trivial(const nir::Module& module, const Node& node) {
  switch (node.op) {
    case Op::load: {
      const Space space = module[module.operand(node)].space;
      return space != Space::storage && space != Space::workgroup;
    }
    case Op::swizzle:
    case Op::extract: return true;
    case Op::construct: return is_vector(node.type) && node.operand_count == 1;
    case Op::convert:
      return as_unsigned(node.type) == as_unsigned(module[module.operand(node)].type);
    default: return false;
  }
}

}  // namespace

class Schedule::BackwardSweep {
 public:
  explicit BackwardSweep(Schedule& schedule)
      : schedule_(schedule), module_(schedule.module_), timings_(schedule.timings_) {}

  /// Returns what the whole body reads and writes.
  std::uint8_t run(std::span<const ValueId> body) {
    std::uint8_t all_accesses = 0;
    for (position_ = static_cast<std::uint32_t>(body.size()); position_-- > 0;) {
      const Node& node = module_[body[position_]];
      const Effect effect = info(node.op).effect;
      const std::uint8_t access = effect == Effect::pure ? 0 : access_of(node);
      place(body[position_], node, access);
      note_special_operands(node);
      if (access != 0) {
        note_access(node, access);
        all_accesses |= access;
      }
      if (effect == Effect::control) {
        next_control_ = position_;
        next_loop_ = node.op == Op::loop ? position_ : next_loop_;
      }
    }
    return all_accesses & ~(reads_locals | writes_locals);
  }

 private:
  ValueId root_of_place(const Node& access) const {
    return module_.root_of(module_.operand(access));
  }

  /// What reading the place of a load or a store would read.
  std::uint8_t memory_of(const Node& access) const {
    const Node& root = module_[root_of_place(access)];
    if (root.space == Space::storage || root.space == Space::workgroup) {
      return reads_shared;
    }
    const bool is_fixed = root.space == Space::input || root.space >= Space::uniform ||
                          root.op == Op::table || root.has(nir::is_passed_by_value);
    return is_fixed ? 0 : schedule_.usage_.is_local(root) ? reads_locals : reads_thread;
  }

  std::uint8_t access_of(const Node& node) const {
    switch (node.op) {
      case Op::load: return memory_of(node) | (node.has(nir::is_volatile) ? writes_shared : 0);
      case Op::store: return memory_of(node) * (writes_locals / reads_locals);
      case Op::read_texel:
        return module_[module_[module_.operand(node)].type].texture.is_storage ? reads_shared : 0;
      case Op::call: {
        const auto is_place = [&](ValueId id) { return module_[id].is_place(); };
        const bool has_references = std::ranges::any_of(module_.operands_of(node), is_place);
        return schedule_.accesses_[node.literal] | (has_references ? writes_locals : 0);
      }
      case Op::demote: return writes_shared;
      default:
        const Effect effect = info(node.op).effect;
        return effect == Effect::lanes    ? reads_shared | needs_company
               : effect == Effect::writes ? writes_shared
                                          : 0;
    }
  }

  std::uint32_t next_write_to(ValueId variable) const {
    const std::uint32_t next = timings_[variable].next_write;
    return next < schedule_.positions_before_ ? never : next - schedule_.positions_before_;
  }

  /// The last position at which the node would still see and do the same.
  std::uint32_t latest_position(const Node& node, std::uint8_t access) const {
    std::uint32_t latest = next_loop_;
    const auto stop_at = [&](std::uint8_t accesses, std::uint32_t position) {
      latest = (access & accesses) != 0 ? std::min(latest, position) : latest;
    };
    if (node.op == Op::load && module_[root_of_place(node)].op != Op::parameter) {
      stop_at(reads_locals | reads_thread, next_write_to(root_of_place(node)));
      stop_at(reads_thread, next_unnamed_write_);
    } else {
      stop_at(reads_thread, next_thread_write_);
    }
    stop_at(reads_shared, next_shared_write_);
    stop_at(writes, next_write_);
    // Within one expression, C++ may evaluate the operands in any order.
    stop_at(writes_locals, next_local_read_);
    stop_at(writes_thread, next_thread_read_);
    stop_at(writes_shared, next_shared_read_);
    return latest;
  }

  bool can_move_to_uses(const Node& node, const Timing& timing, std::uint8_t access) const {
    if (timing.placement == Placement::temporary ||
        (access != 0 && timing.last > latest_position(node, access)) ||
        (timing.bars_effects && (access & (writes | needs_company)) != 0)) {
      return false;
    }
    if (timing.spellings == 1 && timing.last <= next_control_) {
      return true;
    }
    return (timing.weight <= 2 || (timing.weight <= 5 && timing.spellings <= 2)) &&
           is_trivial(module_, node);
  }

  void place(ValueId id, const Node& node, std::uint8_t access) {
    Timing& timing = timings_[id];
    if (timing.spellings == 0) {
      timing.placement = Placement::statement;
    } else if (!is_always_spelled_out(node) && !can_move_to_uses(node, timing, access)) {
      timing.placement = Placement::temporary;
      timing.first = position_;
      schedule_.variables_.push_back(id);
    }
    const bool moves = timing.placement == Placement::in_place_of_use;
    // No write lies between a write and where it moves to, so what it reads can count as read here.
    const std::uint32_t evaluated_at = moves && (access & writes) == 0 ? timing.last : position_;
    const std::uint32_t spellings = moves ? timing.spellings : 1;
    const bool bars_effects = moves && (timing.bars_effects || (access & writes) != 0);
    for (const ValueId operand : module_.operands_of(node)) {
      spell(operand, spellings);
      timings_[operand].last = std::max(timings_[operand].last, evaluated_at);
      timings_[operand].bars_effects |= bars_effects;
    }
  }

  void spell(ValueId id, std::uint32_t times) {
    timings_[id].spellings =
        static_cast<std::uint8_t>(std::min(timings_[id].spellings + times, 255U));
  }

  void note_special_operands(const Node& node) {
    const std::span operands = module_.operands_of(node);
    if (node.op <= Op::call) {
      for (const ValueId operand : operands) {
        if (schedule_.usage_.is_local(module_[operand]) &&
            std::exchange(timings_[operand].first, position_) == no_index) {
          schedule_.variables_.push_back(operand);
        }
      }
    } else if (node.op == Op::select || node.op == Op::and_ || node.op == Op::or_) {
      timings_[operands[1]].bars_effects = timings_[operands.back()].bars_effects = true;
    } else if (node.op == Op::write_texel) {
      spell(operands.front(), 1);  // Again, for the fence.
    } else if (node.op == Op::interpolate && !is_numeric(node.type)) {
      spell(operands.back(), 1);  // Again, for each further part.
    }
  }

  void note_access(const Node& node, std::uint8_t access) {
    const auto note = [&](std::uint8_t accesses, std::uint32_t& next) {
      next = (access & accesses) != 0 ? position_ : next;
    };
    note(reads_locals, next_local_read_);
    note(reads_thread, next_thread_read_);
    note(reads_shared, next_shared_read_);
    if ((access & writes) == 0) {
      return;
    }
    next_write_ = position_;
    note(writes_thread, next_thread_write_);
    note(writes_shared, next_shared_write_);
    if (node.op != Op::store || module_[root_of_place(node)].op == Op::parameter) {
      note(writes_thread, next_unnamed_write_);
    }
    for (const ValueId operand : module_.operands_of(node)) {
      if (module_[operand].is_place()) {
        timings_[module_.root_of(operand)].next_write = schedule_.positions_before_ + position_;
      }
    }
  }

  Schedule& schedule_;
  const nir::Module& module_;
  Store<Timing, Node>& timings_;
  std::uint32_t position_ = 0;
  std::uint32_t next_control_ = never;
  /// A loop's later writes come before its earlier reads, so no read moves into one.
  std::uint32_t next_loop_ = never;
  std::uint32_t next_write_ = never;
  std::uint32_t next_thread_write_ = never;
  /// By a callee or through a parameter, so to any of the thread's memory.
  std::uint32_t next_unnamed_write_ = never;
  std::uint32_t next_shared_write_ = never;
  std::uint32_t next_local_read_ = never;
  std::uint32_t next_thread_read_ = never;
  std::uint32_t next_shared_read_ = never;
};

Schedule::Schedule(const nir::Module& module, const Usage& usage)
    : module_(module),
      usage_(usage),
      timings_(module.nodes.size()),
      accesses_(module.functions.size()) {
  variables_.reserve(module.nodes.size() / 8 + 8);
}

void Schedule::plan(std::uint32_t function) {
  const std::span body = module_.functions[function].body;
  variables_.clear();
  limit_weights(body);
  accesses_[function] = BackwardSweep(*this).run(body);
  positions_before_ += static_cast<std::uint32_t>(body.size());
}

/// Names the heaviest operands of an expression that would be too long, and what the shader named.
void Schedule::limit_weights(std::span<const ValueId> body) {
  for (const ValueId id : body) {
    const Node& node = module_[id];
    const std::span operands = module_.operands_of(node);
    std::uint32_t weight = 0;
    for (const ValueId operand : operands) {
      weight += timings_[operand].weight + 1;
    }
    weight -= node.op == Op::load ? 1 : 0;
    for (std::uint32_t bar = heaviest_expression / 2; weight > heaviest_expression && bar > 1;
         bar /= 2) {
      for (const ValueId operand : operands) {
        Timing& timing = timings_[operand];
        if (weight > heaviest_expression && timing.weight >= bar &&
            !is_always_spelled_out(module_[operand])) {
          timing.placement = Placement::temporary;
          weight -= std::exchange(timing.weight, 0);
        }
      }
    }
    if (is_always_spelled_out(node) ||
        (node.name == 0 && (node.uses <= 1 || is_trivial(module_, node)))) {
      timings_[id].weight = static_cast<std::uint8_t>(std::min(weight, 255U));
    } else {
      timings_[id].placement = Placement::temporary;
    }
  }
}

}  // namespace smelt::msl
