#include "msl/print/schedule.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

using nir::Effect;
using nir::Node;
using nir::Op;
using nir::Space;

/// How many nodes a value may move past. Keeps lines short, and the printer's recursion shallow.
constexpr std::uint32_t longest_move = 22;
constexpr std::uint32_t never = no_index;

/// "Thread" is all of a thread's own memory but the function's locals.
enum Access : std::uint32_t {
  reads_locals = 1,
  reads_thread = 2,
  reads_shared = 4,
  writes_locals = 8,
  writes_thread = 16,
  writes_shared = 32,
  writes = writes_locals | writes_thread | writes_shared,
  /// The result depends on which invocations take part.
  is_convergent = 64,
};

enum Constraint : std::uint32_t {
  /// A user spells it out more than once.
  is_repeated = 1,
  /// It is used where `?:`, `&&` or `||` may skip it, or within a write that moves.
  bars_effects = 2,
  /// Variables: it is in the list of lifetimes, and has a `first`; it has a `next_write`.
  is_listed = 4,
  has_write = 8,
};

/// The commonest kinds of node need less thought than the rest.
enum class Kind : std::uint8_t {
  /// A pure function of values, all of which it evaluates, once.
  arithmetic,
  part,
  load,
  control,
  other,
};

constexpr Kind kind_of(Op op) {
  if (info(op).effect == Effect::pure && !has(op, nir::Trait::takes_places) &&
      !has(op, nir::Trait::lazy)) {
    return Kind::arithmetic;
  }
  if (op == Op::member || op == Op::index) {
    return Kind::part;
  }
  return op == Op::load                                           ? Kind::load
         : info(op).effect == Effect::control && op != Op::demote ? Kind::control
                                                                  : Kind::other;
}

/// Whether the node only picks, repeats or renames what its first operand has.
bool is_selection(const nir::Module& module, const Node& node) {
  switch (node.op) {
    case Op::member:
    case Op::index:
    case Op::rows_of:
    case Op::swizzle:
    case Op::extract: return true;
    case Op::construct: return node.operand_count == 1 && is_vector(node.type);
    case Op::convert: return as_unsigned(node.type) == as_unsigned(module[node.first()].type);
    case Op::load: return !is_shared(module[node.first()].space);
    default: return false;
  }
}

/// Whether it is at most `steps` selections away from a name, so that repeating it does no harm.
bool is_short(const nir::Module& module, const Node& node, std::uint32_t steps) {
  if (!is_selection(module, node)) {
    return has(node.op, nir::Trait::leaf) || (node.uses > 1 && !node.is_place());
  }
  const std::uint32_t cost = node.op == Op::load || node.op == Op::rows_of ? 0 : 1;
  return cost <= steps && is_short(module, module[node.first()], steps - cost) &&
         (node.op != Op::index || is_short(module, module[node.second()], 0));
}

}  // namespace

class Scheduler::BackwardScan {
 public:
  BackwardScan(Scheduler& scheduler, std::span<const ValueId> body)
      : scheduler_(scheduler),
        module_(scheduler.module_),
        demands_(scheduler.demands_),
        body_(body) {}

  /// Lists statements and lifetimes from last to first. Returns what the body reads and writes.
  std::uint32_t run() {
    static constexpr auto kinds = nir::table_by_op(kind_of);
    const Node* const nodes = module_.nodes.begin();
    const ValueId* const body = body_.data();
    Use* const demands = demands_.begin();
    std::uint32_t* const statements_from = scheduler_.statements_from_.data();
    for (auto position = static_cast<std::uint32_t>(body_.size()); position-- > 0;) {
      const ValueId id = body[position];
      const Node& node = nodes[id.index];
      Use use = demands[id.index];
      const Kind kind = kinds[std::size_t(node.op)];
      if (kind != Kind::arithmetic || !is_short_move(node, position, use)) {
        use = place_by_kind(kind, id, position, use);
      }
      statements_from[position] = scheduler_.schedule_.statements.size();
      const auto pass_use_to = [&](ValueId operand) {
        Use& inner = demands[operand.index];
        inner.last = std::max(inner.last, use.last);
        inner.constraints |= use.constraints;
      };
      pass_use_to(node.first());
      pass_use_to(node.second());
      if (node.operand_count > 2) {
        std::ranges::for_each(module_.operands_of(node).subspan(2), pass_use_to);
      }
    }
    return all_accesses_ & ~(reads_locals | writes_locals);
  }

 private:
  /// Whether it has no name, and one user that is close by and spells it once.
  bool is_short_move(const Node& node, std::uint32_t position, Use use) const {
    return ((node.uses ^ 1U) | node.name | (use.constraints & is_repeated)) == 0 &&
           use.last <= std::min(next_control_, position + longest_move);
  }

  Use place_by_kind(Kind kind, ValueId id, std::uint32_t position, Use use) {
    const Node& node = module_[id];
    switch (kind) {
      case Kind::arithmetic: return place_arithmetic(id, position, use);
      case Kind::part:
        note_local(node.first(), position);
        return {use.last, use.constraints | (node.uses > 1 ? is_repeated : 0U)};
      case Kind::load: return place_load(id, position, use);
      case Kind::control: return place_control(id, position);
      default:
        return node.op == Op::store ? place_store(id, position) : place_other(id, position, use);
    }
  }

  Use place_control(ValueId id, std::uint32_t position) {
    const Op op = module_[id].op;
    add_statement(id);
    next_control_ = position;
    next_loop_ = op == Op::loop ? position : next_loop_;
    last_near_use_ = op == Op::end_loop               ? 0
                     : position + 3 == next_loop_end_ ? position - 1
                                                      : position;
    next_loop_end_ = op == Op::end_loop ? position : next_loop_end_;
    return {position, 0};
  }

  // Each of these decides whether the node moves, and returns how its operands are then used.

  Use place_arithmetic(ValueId id, std::uint32_t position, Use use) {
    use.constraints |= module_[id].uses > 1 ? is_repeated : 0U;
    return can_move(module_[id], position, use) ? use : keep_in_place(id, position, use);
  }

  Use place_load(ValueId id, std::uint32_t position, Use use) {
    const Node& load = module_[id];
    const ValueId root = module_.root_of(load.first());
    const std::uint32_t access =
        reads_of(module_[root]) | (load.has(nir::is_volatile) ? writes_shared : 0U);
    if (access == 0) {
      return place_arithmetic(id, position, use);
    }
    note_local(load.first(), position);
    return place_access(id, position, use, access,
                        module_[root].op == Op::parameter ? ValueId{} : root);
  }

  Use place_store(ValueId id, std::uint32_t position) {
    const Node& store = module_[id];
    const ValueId root = module_.root_of(store.first());
    const std::uint32_t access = reads_of(module_[root]) * (writes_locals / reads_locals);
    add_statement(id);
    note_local(store.first(), position);
    note_write(access, position);
    note_write_to(root, position);
    next_unnamed_write_ = module_[root].op == Op::parameter ? position : next_unnamed_write_;
    return {position, 0};
  }

  Use place_other(ValueId id, std::uint32_t position, Use use) {
    const Node& node = module_[id];
    note_operands(node, position);
    if (node.has(nir::has_guarded_operand) && !node.has(nir::is_guarded)) {
      return place_conditional(id, position, use);
    }
    const std::uint32_t access = access_of(node);
    return access == 0 ? place_arithmetic(id, position, use)
                       : place_access(id, position, use, access, {});
  }

  /// Its guarded operands go wherever it does, so it moves only if they all may.
  Use place_conditional(ValueId id, std::uint32_t position, Use use) {
    const std::uint32_t access = guarded_accesses(module_[id]);
    return access == 0              ? place_arithmetic(id, position, use)
           : use.last > next_write_ ? keep_in_place(id, position, use)
                                    : place_access(id, position, use, access, {});
  }

  std::uint32_t guarded_accesses(const Node& node) const {
    std::uint32_t access = 0;
    for (const ValueId id : module_.operands_of(node)) {
      if (const Node& operand = module_[id]; operand.has(nir::is_guarded)) {
        access |= guarded_accesses(operand) |
                  (operand.op == Op::load ? reads_of(module_[module_.root_of(operand.first())])
                                          : access_of(operand));
      }
    }
    return access;
  }

  /// `variable` is the only one that the node reads, if that is known.
  Use place_access(ValueId id, std::uint32_t position, Use use, std::uint32_t access,
                   ValueId variable) {
    const Node& node = module_[id];
    use.constraints |= node.uses > 1 ? is_repeated : 0U;
    if (!can_move(node, position, use) ||
        !(can_move_access(access, use, variable) || node.has(nir::is_guarded))) {
      use = keep_in_place(id, position, use);
    } else if ((access & writes) != 0) {
      // No write lies between it and where it moves to, so what it reads can count as read here.
      last_near_use_ =
          use.last > last_near_use_ ? std::min(last_near_use_, position - 1) : last_near_use_;
      use = {position, use.constraints | bars_effects};
    }
    note_read(access, position);
    if ((access & writes) != 0) {
      note_write(access, position);
      note_unnamed_write(node, access, position);
    }
    return use;
  }

  bool can_move(const Node& node, std::uint32_t position, Use use) const {
    return is_short_move(node, position, use) || node.has(nir::is_guarded) ||
           (node.uses != 0 && node.name == 0 &&
            (node.is_place() || node.has(nir::is_handle) ||
             (is_selection(module_, node) && is_short(module_, node, node.uses > 2 ? 2 : 4))));
  }

  bool can_move_access(std::uint32_t access, Use use, ValueId variable) const {
    if ((use.constraints & bars_effects) != 0 && (access & (writes | is_convergent)) != 0) {
      return false;
    }
    const auto passes = [&](std::uint32_t accesses, std::uint32_t position) {
      return (access & accesses) != 0 && use.last > position;
    };
    const bool passes_write_of_own_memory =
        variable ? passes(reads_locals | reads_thread, next_write_to(variable)) ||
                       passes(reads_thread, next_unnamed_write_)
                 : passes(reads_thread, next_thread_write_);
    if (use.last > next_loop_ || passes_write_of_own_memory ||
        passes(reads_shared, next_shared_write_)) {
      return false;
    }
    // Within one expression, C++ may evaluate the operands in any order.
    return (access & writes) == 0 ||
           !(passes(writes, next_write_) || passes(writes_locals, next_local_read_) ||
             passes(writes_thread, next_thread_read_) || passes(writes_shared, next_shared_read_) ||
             skips_to_loop_end(use));
  }

  /// The operands of a write count as used by the next statement. That decides their scope only
  /// where a loop ends, so there the write must not move past a statement.
  bool skips_to_loop_end(Use use) const {
    return use.last > last_near_use_ &&
           scheduler_.statements_from_[use.last] != scheduler_.schedule_.statements.size();
  }

  void add_statement(ValueId id) { scheduler_.schedule_.statements.add(id); }

  Use keep_in_place(ValueId id, std::uint32_t position, Use use) {
    add_statement(id);
    if (use.last > last_near_use_ && module_[id].uses != 0) {
      scheduler_.variables_[id].first = position;
      scheduler_.schedule_.lifetimes.push_back({id});
    }
    return {position, 0};
  }

  /// What reading a part of the variable would read.
  std::uint32_t reads_of(const Node& root) const {
    if (scheduler_.usage_.is_local(root)) {
      return reads_locals;
    }
    if (is_shared(root.space)) {
      return root.has(nir::is_bound) && root.has(nir::is_read_only) ? 0U : reads_shared;
    }
    const bool is_fixed = root.space == Space::input || root.space >= Space::uniform ||
                          root.op == Op::constant_array || root.has(nir::is_passed_by_value);
    return is_fixed ? 0U : reads_thread;
  }

  /// Of a node other than a load or a store.
  std::uint32_t access_of(const Node& node) const {
    switch (node.op) {
      case Op::read_texel:
        return module_[module_[node.first()].type].texture.is_storage ? reads_shared : 0U;
      case Op::call: {
        const auto is_place = [&](ValueId id) { return module_[id].is_place(); };
        const bool has_references = std::ranges::any_of(module_.operands_of(node), is_place);
        return scheduler_.accesses_[node.literal] | (has_references ? writes_locals : 0U);
      }
      case Op::demote: return writes_shared;
      // Whatever changes a query counts as such a write.
      case Op::query_read: return reads_shared;
      default:
        const Effect effect = info(node.op).effect;
        return effect == Effect::convergent ? reads_shared | is_convergent
               : effect == Effect::writes   ? writes_shared
                                            : 0U;
    }
  }

  std::uint32_t next_write_to(ValueId variable) const {
    if ((demands_[variable].constraints & has_write) == 0) {
      return never;
    }
    const std::uint32_t next = scheduler_.variables_[variable].next_write;
    return next < scheduler_.positions_before_ ? never : next - scheduler_.positions_before_;
  }

  void note_write_to(ValueId variable, std::uint32_t position) {
    if (has(module_[variable].op, nir::Trait::leaf)) {
      demands_[variable].constraints |= has_write;
      scheduler_.variables_[variable].next_write = scheduler_.positions_before_ + position;
    }
  }

  void note_local(ValueId id, std::uint32_t position) {
    if (scheduler_.usage_.is_local(module_[id])) {
      scheduler_.variables_[id].first = position;
      if ((demands_[id].constraints & is_listed) == 0) {
        demands_[id].constraints |= is_listed;
        scheduler_.schedule_.lifetimes.push_back({id});
      }
    }
  }

  void note_operands(const Node& node, std::uint32_t position) {
    const std::span operands = module_.operands_of(node);
    if (has(node.op, nir::Trait::lazy)) {
      demands_[operands[1]].constraints |= bars_effects;
      demands_[operands.back()].constraints |= bars_effects;
    } else if (has(node.op, nir::Trait::takes_places)) {
      for (const ValueId operand : operands) {
        note_local(operand, position);
      }
    }
  }

  void note_read(std::uint32_t access, std::uint32_t position) {
    all_accesses_ |= access;
    next_local_read_ = (access & reads_locals) != 0 ? position : next_local_read_;
    next_thread_read_ = (access & reads_thread) != 0 ? position : next_thread_read_;
    next_shared_read_ = (access & reads_shared) != 0 ? position : next_shared_read_;
  }

  void note_write(std::uint32_t access, std::uint32_t position) {
    all_accesses_ |= access;
    next_write_ = position;
    next_thread_write_ = (access & writes_thread) != 0 ? position : next_thread_write_;
    next_shared_write_ = (access & writes_shared) != 0 ? position : next_shared_write_;
  }

  /// A call may write any of the thread's memory, and each local that it is given.
  void note_unnamed_write(const Node& node, std::uint32_t access, std::uint32_t position) {
    next_unnamed_write_ = (access & writes_thread) != 0 ? position : next_unnamed_write_;
    for (const ValueId operand : module_.operands_of(node)) {
      if (module_[operand].is_place()) {
        note_write_to(module_.root_of(operand), position);
      }
    }
  }

  Scheduler& scheduler_;
  const nir::Module& module_;
  Store<Use, Node>& demands_;
  std::span<const ValueId> body_;
  std::uint32_t all_accesses_ = 0;
  std::uint32_t next_control_ = never;
  /// A temporary that is not used beyond this is declared where it is made. What ends a loop may
  /// be the step of a `for` or the test of a `do`, which are outside its braces.
  std::uint32_t last_near_use_ = never;
  std::uint32_t next_loop_end_ = never;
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

Scheduler::Scheduler(const nir::Module& module, const Usage& usage)
    : module_(module),
      usage_(usage),
      demands_(module.nodes.size()),
      accesses_(module.functions.size()) {
  variables_.extend(module.nodes.size());
  schedule_.statements.reserve(module.nodes.size() / 2);
  schedule_.lifetimes.reserve(module.nodes.size() / 8);
}

const Schedule& Scheduler::schedule(std::uint32_t function) {
  const std::span body = module_.functions[function].body;
  schedule_.statements.clear();
  schedule_.lifetimes.clear();
  statements_from_.resize(body.size());
  accesses_[function] = BackwardScan(*this, body).run();
  positions_before_ += static_cast<std::uint32_t>(body.size());

  std::ranges::reverse(schedule_.statements);
  const auto statement_from = [&](std::uint32_t position) {
    return schedule_.statements.size() - statements_from_[position];
  };
  for (Lifetime& lifetime : schedule_.lifetimes) {
    const std::uint32_t first = variables_[lifetime.variable].first;
    lifetime.first = statement_from(first);
    lifetime.last = statement_from(std::max(first, demands_[lifetime.variable].last));
    lifetime.starts_assigned =
        !module_[lifetime.variable].is_place() || module_[body[first]].op == Op::store;
  }
  return schedule_;
}

}  // namespace smelt::msl
