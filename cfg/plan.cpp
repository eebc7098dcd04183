// Lays the nested blocks out in program order. Each piece of code knows its `follow`: the block
// that runs when control drops off its end. An edge to the follow costs nothing; any other edge
// leaves a scope, which exits.hpp turns into breaks.
#include "cfg/plan.hpp"

#include <algorithm>

#include "cfg/exits.hpp"
#include "cfg/nesting.hpp"

namespace smelt::cfg {
namespace {

/// Each join is a scope around all before it. Past this many, flags keep them side by side.
constexpr std::size_t most_nested_joins = 8;
/// Compilers parse `else if` by recursion, so a wide switch is cut into chains of this length.
constexpr std::uint32_t longest_case_chain = 48;

class Planner {
 public:
  Planner(const Graph& graph, const Order& order, const Constructs& constructs)
      : graph_(graph),
        order_(order),
        nests_(nest_blocks(graph, order, constructs)),
        routes_(order.size()),
        exits_(graph) {}

  Plan run() && {
    stack_.reserve(usual_depth);
    queue(Job::block, 0);
    while (!stack_.empty()) {
      const Task task = stack_.back();
      stack_.pop_back();
      waiting_ = stack_.size();
      perform(task);
      std::reverse(stack_.begin() + static_cast<std::ptrdiff_t>(waiting_), stack_.end());
    }
    exits_.finish(plan_);
    return std::move(plan_);
  }

 private:
  enum class Job : std::uint8_t { block, edge, case_, step, open, close };

  /// Work that waits for nested code. A task queues further ones in program order.
  struct Task {
    Job job;
    /// The block, the edge's target, the step's index or the scope.
    std::uint32_t subject = 0;
    Position follow = no_index;
    StepKind step{};
    Position block = 0;
    Position target = 0;
  };

  /// How an edge gets to a block that is not placed at the edge.
  struct Route {
    ScopeId scope{};
    bool by_continue = false;
    /// If set: set this flag, then go the way of `via`.
    std::uint32_t flag = no_index;
    Position via = no_index;
  };

  struct Case {
    Position target;
    CaseTest test;
  };

  const Block& block_at(Position position) const { return graph_.blocks[order_.blocks[position]]; }
  Position successor(Position block, std::size_t index) const {
    return order_.position[graph_.successors(order_.blocks[block])[index]];
  }
  bool leads_to(Position follow, Position target) const {
    return follow != no_index && nests_[follow].destination == nests_[target].destination;
  }

  void queue(Job job, std::uint32_t subject, Position follow = no_index) {
    stack_.push_back({job, subject, follow});
  }
  void queue(StepKind kind, Position block = 0, std::uint32_t index = 0, Position target = 0) {
    const Task task{Job::step, index, no_index, kind, block, target};
    // Nothing nested comes first, so it need not wait.
    stack_.size() == waiting_ ? take_step(task) : stack_.push_back(task);
  }
  void take_step(const Task& task) {
    exits_.step({task.step, order_.blocks[task.block], order_.blocks[task.target], task.subject});
  }
  void queue_edge(Position from, Position to, Position follow) {
    stack_.push_back({.job = Job::edge, .subject = to, .follow = follow, .block = from});
  }
  /// Opens a scope that ends where `target` begins.
  std::uint32_t queue_scope(Position target) {
    routes_[target].scope = exits_.add_scope();
    const ScopeId scope = routes_[target].scope;
    stack_.size() == waiting_ ? exits_.open_wrapper(scope) : queue(Job::open, scope.index);
    return scope.index;
  }

  void perform(const Task& task) {
    switch (task.job) {
      case Job::block: return plan_block(task.subject, task.follow);
      case Job::edge:
        if (block_at(task.subject).may_have_phis) {
          exits_.step({StepKind::edge, order_.blocks[task.block], order_.blocks[task.subject]});
        }
        [[fallthrough]];
      case Job::case_: return plan_edge(task.block, task.subject, task.follow);
      case Job::open: return exits_.open_wrapper({task.subject});
      case Job::close: return exits_.close({task.subject});
      case Job::step: return take_step(task);
    }
  }

  void plan_edge(Position from, Position to, Position follow) {
    if (to > from && nests_[to].placement == Placement::at_edge) {
      return plan_block(to, follow);
    }
    const Edge edge{order_.blocks[from], order_.blocks[to]};
    if (routes_[to].flag != no_index) {
      exits_.step({StepKind::set_flag, edge.from, edge.to, routes_[to].flag});
      to = routes_[to].via;
    }
    const Route& route = routes_[to];
    if (leads_to(follow, to)) {
      exits_.fall_out_of(route.scope, edge);
    } else if (route.by_continue) {
      exits_.repeat(route.scope, edge);
    } else {
      exits_.leave(route.scope, edge);
    }
  }

  void plan_block(Position block, Position follow) {
    if (block_at(block).continue_target) {
      plan_loop(block, follow);
    } else {
      plan_code(block, follow);
    }
  }

  void plan_loop(Position header, Position follow) {
    const Position merge = order_.position[block_at(header).merge];
    const Position continue_target = order_.position[block_at(header).continue_target];
    const bool reaches_merge = nests_[merge].placement == Placement::loop_merge;
    const ScopeId loop = exits_.add_scope();
    if (reaches_merge) {
      routes_[merge] = {.scope = loop};
    }
    // All forward edges to the header are planned, so its route can now serve the back edge.
    routes_[header] = routes_[continue_target] = {.scope = loop, .by_continue = true};

    exits_.open_loop(loop, order_.blocks[header]);
    plan_code(header, continue_target);
    if (nests_[continue_target].placement == Placement::continue_part &&
        continue_target != header) {
      routes_[header] = {};
      queue(StepKind::continuing);
      const std::uint32_t scope = queue_scope(header);
      queue(Job::block, continue_target, header);
      queue(Job::close, scope);
    }
    queue(Job::close, loop.index);
    if (reaches_merge) {
      queue(Job::block, merge, follow);
    }
  }

  /// A block's instructions, its branch, and the joins that the branch leads to.
  void plan_code(Position block, Position follow) {
    exits_.step({StepKind::block, order_.blocks[block]});
    joins_.clear();
    for (Position join = nests_[block].first_join; join != no_index;
         join = nests_[join].next_join) {
      joins_.push_back(join);
    }
    if (joins_.size() > most_nested_joins) {
      return plan_flagged_joins(block, follow);
    }
    for (std::size_t i = joins_.size(); i-- > 0;) {
      queue_scope(joins_[i]);
    }
    plan_branch(block, joins_.empty() ? follow : joins_.front());
    for (std::size_t i = 0; i < joins_.size(); ++i) {
      queue(Job::close, routes_[joins_[i]].scope.index);
      queue(Job::block, joins_[i], i + 1 < joins_.size() ? joins_[i + 1] : follow);
    }
  }

  /// Every edge heads for the last join, and sets the flag of the one it means to stop at.
  void plan_flagged_joins(Position block, Position follow) {
    const Position last = joins_.back();
    joins_.pop_back();
    for (const Position join : joins_) {
      routes_[join] = {.flag = static_cast<std::uint32_t>(plan_.flags.size()), .via = last};
      plan_.flags.push_back(FlagKind::enter_block);
      queue(StepKind::clear_flag, 0, routes_[join].flag);
    }
    const std::uint32_t scope = queue_scope(last);
    plan_branch(block, last);
    queue(Job::close, scope);
    for (const Position join : joins_) {
      queue(StepKind::if_flag, 0, routes_[join].flag);
      queue(Job::open, scope);
      queue(Job::block, join, last);
      queue(Job::close, scope);
      queue(StepKind::end_if);
    }
    queue(Job::block, last, follow);
  }

  void plan_branch(Position block, Position follow) {
    const Terminator terminator = block_at(block).terminator;
    if (terminator == Terminator::stop) {
      return;
    }
    if (terminator == Terminator::multiway) {
      return plan_switch(block, follow);
    }
    if (terminator == Terminator::jump || successor(block, 0) == successor(block, 1)) {
      return queue_edge(block, successor(block, 0), follow);
    }
    queue(StepKind::if_true, block);
    queue_edge(block, successor(block, 0), follow);
    queue(StepKind::else_);
    queue_edge(block, successor(block, 1), follow);
    queue(StepKind::end_if);
  }

  /// Lists a switch's targets in `cases_`, in order, each with the labels that select it.
  void gather_cases(Position header) {
    const Position default_target = successor(header, 0);
    const auto first = static_cast<std::uint32_t>(plan_.labels.size());
    for (std::uint32_t label = 1; label < block_at(header).edge_count; ++label) {
      if (successor(header, label) != default_target) {
        plan_.labels.push_back(label);
      }
    }
    const auto end = static_cast<std::uint32_t>(plan_.labels.size());
    std::ranges::sort(std::span(plan_.labels).subspan(first), {}, [&](std::uint32_t label) {
      return std::pair(successor(header, label), label);
    });

    cases_.clear();
    for (std::uint32_t i = first; i < end; ++i) {
      const Position target = successor(header, plan_.labels[i]);
      if (cases_.empty() || cases_.back().target != target) {
        cases_.push_back({target, {.first_label = i}});
      }
      ++cases_.back().test.label_count;
    }
    cases_.insert(std::ranges::lower_bound(cases_, default_target, {}, &Case::target),
                  {default_target, {first, end - first, true}});
  }

  bool is_fallen_into(std::size_t index, Position header) const {
    return index < cases_.size() && nests_[cases_[index].target].parent == header &&
           nests_[cases_[index].target].placement == Placement::fallen_into;
  }

  /// The cases become ifs side by side. Their tests exclude each other, so the end of a case leads
  /// to the merge by itself, unless the next test takes it in: that is a fallthrough.
  void plan_switch(Position header, Position follow) {
    queue(StepKind::switch_, header);
    gather_cases(header);
    bool else_is_default =
        std::erase_if(cases_, [&](const Case& one) { return one.target == follow; }) == 0;

    std::uint32_t open_ifs = 0;
    const auto end_chain = [&] {
      for (; open_ifs > 0; --open_ifs) {
        queue(StepKind::end_if);
      }
    };
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      auto [target, test] = cases_[i];
      test.follows_previous = is_fallen_into(i, header);
      const bool falls_through = is_fallen_into(i + 1, header);
      if (test.follows_previous || falls_through || open_ifs == longest_case_chain) {
        end_chain();
        else_is_default = false;
      } else if (open_ifs > 0) {
        queue(StepKind::else_);
      }
      const bool is_final_else = else_is_default && test.is_negated && i + 1 == cases_.size();
      if (!is_final_else) {
        queue(StepKind::if_case, header, static_cast<std::uint32_t>(plan_.tests.size()));
        plan_.tests.push_back(test);
        ++open_ifs;
      }
      const Position next = falls_through ? cases_[i + 1].target : follow;
      const std::uint32_t scope = falls_through ? queue_scope(next) : no_index;
      if (graph_.is_added(order_.blocks[target])) {
        queue(StepKind::edge, header, 0, target);
      }
      stack_.push_back({.job = test.follows_previous ? Job::block : Job::case_,
                        .subject = target,
                        .follow = next,
                        .block = header});
      if (falls_through) {
        queue(Job::close, scope);
      }
    }
    end_chain();
  }

  const Graph& graph_;
  const Order& order_;
  const List<Nest> nests_;
  List<Route> routes_;
  Exits exits_;
  Plan plan_;
  List<Task> stack_;
  /// How many tasks were there when the current one began.
  std::size_t waiting_ = 0;
  List<Position> joins_;
  List<Case> cases_;
};

}  // namespace

Plan plan_walk(const Graph& graph, const Order& order, const Constructs& constructs) {
  return Planner(graph, order, constructs).run();
}

}  // namespace smelt::cfg
