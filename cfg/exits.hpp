// Turns jumps to the end of any enclosing scope into the one-level `break` and `continue` of C.
//
// A scope becomes a wrapper only if some jump needs it. A jump that crosses wrappers sets a flag,
// which is tested after each of them:
//
//     loop {                              loop {
//       scope {                             flag = false
//         if (a) continue the loop          do { if (a) { flag = true; break; }
//         if (b) leave the scope                 if (b) break;
//         X                                      X } while (false)
//       }                                   if (flag) continue;
//       Y                                   Y
//     }                                   }
#pragma once

#include "cfg/plan.hpp"

namespace smelt::cfg {

struct Scope;
using ScopeId = Id<Scope>;

struct Edge {
  BlockId from{};
  BlockId to{};
};

/// Records steps and jumps in program order, then finishes the plan with them.
class Exits {
 public:
  explicit Exits(const Graph& graph) {
    events_.reserve(3 * (graph.blocks.size() + graph.targets.size()));
    opened_at_.reserve(graph.blocks.size());
  }

  ScopeId add_scope();
  void step(const Step& step) {
    events_.push_back({Action::step, step.kind, {step.block, step.target}, step.index});
  }
  /// A scope can be opened again after it was closed.
  void open_wrapper(ScopeId scope);
  void open_loop(ScopeId scope, BlockId header) { add(Action::open_loop, scope, {header}); }
  void close(ScopeId scope) { add(Action::close, scope); }

  void leave(ScopeId scope, Edge edge);
  /// Control gets to the end of `scope` by itself. A `break` is added only where it is free,
  /// because an arm that ends in one needs no `else`.
  void fall_out_of(ScopeId scope, Edge edge) { add(Action::fall, scope, edge); }
  void repeat(ScopeId loop, Edge edge) { add(Action::repeat, loop, edge); }

  void finish(Plan& plan);

 private:
  enum class Action : std::uint8_t {
    step,
    open_unused,
    open_wrapper,
    open_loop,
    close,
    leave,
    fall,
    repeat
  };

  /// A step's fields, or a scope as the index.
  struct Event {
    Action action;
    StepKind kind{};
    Edge edge{};
    std::uint32_t index = 0;
  };

  class Resolver;

  void add(Action action, ScopeId scope, Edge edge = {}) {
    events_.push_back({action, {}, edge, scope.index});
  }

  List<Event> events_;
  /// The event that last opened each scope.
  Store<std::uint32_t, Scope> opened_at_;
};

}  // namespace smelt::cfg
