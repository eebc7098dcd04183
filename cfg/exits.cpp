#include "cfg/exits.hpp"

#include <algorithm>

namespace smelt::cfg {

ScopeId Exits::add_scope() { return opened_at_.add(no_index); }

void Exits::open_wrapper(ScopeId scope) {
  opened_at_[scope] = static_cast<std::uint32_t>(events_.size());
  add(Action::open_unused, scope);
}

void Exits::leave(ScopeId scope, Edge edge) {
  if (opened_at_[scope] != no_index) {
    events_[opened_at_[scope]].action = Action::open_wrapper;
  }
  add(Action::leave, scope, edge);
}

class Exits::Resolver {
 public:
  Resolver(Plan& plan, std::uint32_t scope_count) : plan_(plan), level_(scope_count, no_index) {}

  void resolve(const Event& event) {
    const Edge edge = event.edge;
    const ScopeId scope{event.index};
    switch (event.action) {
      case Action::step: return emit(event.kind, event.index, edge);
      case Action::open_unused: return;
      case Action::open_wrapper: return open(scope, StepKind::wrapper);
      case Action::open_loop: return open(scope, StepKind::loop, edge);
      case Action::close: return close(scope);
      case Action::leave: return jump({level_[scope], StepKind::break_, edge});
      case Action::repeat: return jump({level_[scope], StepKind::continue_, edge});
      case Action::fall:
        if (!open_.empty() && open_.back().is_wrapper && level_[scope] == open_.size() - 1) {
          emit(StepKind::break_, std::uint32_t(BreakKind::arrives), edge);
        }
    }
  }

  /// Clears each flag just before the outermost wrapper that it crosses.
  void insert_clears() {
    if (clears_.empty()) {
      return;
    }
    std::ranges::sort(clears_);
    List<Step> merged;
    merged.reserve(plan_.steps.size() + clears_.size());
    auto clear = clears_.begin();
    for (std::uint32_t i = 0; i < plan_.steps.size(); ++i) {
      for (; clear != clears_.end() && clear->first == i; ++clear) {
        merged.push_back({.kind = StepKind::clear_flag, .index = clear->second});
      }
      merged.push_back(plan_.steps[i]);
    }
    plan_.steps = std::move(merged);
  }

 private:
  struct Jump {
    /// The target's place in `open_`.
    std::uint32_t level;
    StepKind kind;
    Edge edge;
    bool operator==(const Jump& other) const { return level == other.level && kind == other.kind; }
  };

  struct Open {
    bool is_wrapper;
    std::uint32_t first_step;
    /// The flags for breaking and for continuing the scope around this one.
    std::uint32_t flags[2] = {no_index, no_index};
    /// Jumps that left this scope and have further to go.
    List<Jump> passing{};
  };

  void emit(StepKind kind, std::uint32_t index = 0, Edge edge = {}) {
    plan_.steps.push_back({kind, edge.from, edge.to, index});
  }

  void open(ScopeId scope, StepKind kind, Edge edge = {}) {
    level_[scope] = static_cast<std::uint32_t>(open_.size());
    open_.push_back({kind == StepKind::wrapper, static_cast<std::uint32_t>(plan_.steps.size())});
    emit(kind, 0, edge);
  }

  void close(ScopeId scope) {
    if (std::exchange(level_[scope], no_index) == no_index) {
      return;
    }
    emit(StepKind::end_loop);
    const List<Jump> passing = std::move(open_.back().passing);
    for (const Jump& passer : passing) {
      emit(StepKind::if_flag, flag_for(passer), passer.edge);
      proceed(passer, open_.size() - 2);
      emit(StepKind::end_if);
    }
    open_.pop_back();
  }

  std::uint32_t flag_for(const Jump& jump) {
    Open& outermost = open_[jump.level + 1];
    const bool continues = jump.kind == StepKind::continue_;
    std::uint32_t& flag = outermost.flags[continues ? 1 : 0];
    if (flag == no_index) {
      flag = static_cast<std::uint32_t>(plan_.flags.size());
      plan_.flags.push_back(continues                      ? FlagKind::continue_loop
                            : open_[jump.level].is_wrapper ? FlagKind::leave_wrapper
                                                           : FlagKind::break_loop);
      clears_.emplace_back(outermost.first_step, flag);
    }
    return flag;
  }

  void jump(const Jump& jump) {
    if (jump.level != open_.size() - 1) {
      emit(StepKind::set_flag, flag_for(jump), jump.edge);
    }
    proceed(jump, open_.size() - 1);
  }

  /// Takes a jump one scope further, from directly inside the scope at `level`.
  void proceed(const Jump& jump, std::size_t level) {
    if (jump.level == level) {
      return emit(jump.kind, std::uint32_t(BreakKind::arrives), jump.edge);
    }
    List<Jump>& passing = open_[level].passing;
    if (std::ranges::find(passing, jump) == passing.end()) {
      passing.push_back(jump);
    }
    emit(StepKind::break_, std::uint32_t(BreakKind::passes), jump.edge);
  }

  Plan& plan_;
  Store<std::uint32_t, Scope> level_;
  List<Open> open_;
  /// A step, and a flag to clear before it.
  List<std::pair<std::uint32_t, std::uint32_t>> clears_;
};

void Exits::finish(Plan& plan) {
  plan.steps.reserve(events_.size());
  Resolver resolver(plan, opened_at_.size());
  for (const Event& event : events_) {
    resolver.resolve(event);
  }
  resolver.insert_clears();
}

}  // namespace smelt::cfg
