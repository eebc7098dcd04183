// A loop takes in the blocks that only it leads to, smallest first, until its exits meet. What is
// left to run after it is then as much as can be, so that lanes reconverge before that.
#include <algorithm>
#include <queue>

#include "cfg/repair/dominance.hpp"
#include "cfg/repair/draft.hpp"

namespace smelt::cfg {
namespace {

/// An exit that also leaves the loop around this one is taken in only if it is this short.
constexpr std::uint32_t most_blocks_in_far_exit = 16;

class MergeChooser {
 public:
  explicit MergeChooser(Draft& draft)
      : draft_(draft), dominance_(draft.graph), marks_(draft.graph.blocks.size()) {
    for (LoopId id{1}; id.index < draft.loops.size(); ++id.index) {
      loop_ = id;
      const Draft::Facts& facts = draft.facts[header()];
      if (facts.declared_continue && dominance_.has(facts.declared_merge) &&
          is_near(facts.declared_merge)) {
        marks_[facts.declared_merge].merge_of = id;
      }
    }
  }

  void choose(LoopId loop) {
    loop_ = loop;
    take_in_exits();
    List<EdgeRef> exits;
    for_each_exit([&](EdgeRef edge, BlockId) { exits.push_back(edge); });
    const BlockId merge = merge_of(exits);
    draft_.graph.blocks[header()].merge = merge;
    draft_.graph.blocks[header()].continue_target = header();
  }

  /// The steps take no back edge from a switch.
  void split_back_edges(LoopId loop) {
    loop_ = loop;
    for (const BlockId block : own_blocks()) {
      if (draft_.graph.blocks[block].terminator == Terminator::multiway) {
        draft_.split_edges(block, header());
      }
    }
  }

 private:
  struct Mark {
    /// The loop whose sound merge it was declared to be.
    LoopId merge_of{};
    /// The loop whose edges to it `ways_in` counts.
    LoopId counted_for{};
    std::uint32_t ways_in = 0;
  };

  BlockId header() const { return draft_.loops[loop_.index].header; }
  LoopId parent() const { return draft_.loops[loop_.index].parent; }

  List<BlockId> own_blocks() const {
    List<BlockId> blocks = draft_.loops[loop_.index].blocks;
    std::erase_if(blocks, [&](BlockId block) { return draft_.facts[block].loop != loop_; });
    return blocks;
  }

  bool is_outside(BlockId block) const {
    return block != header() && draft_.level_of(block) != loop_;
  }
  /// Whether it could be the merge.
  bool is_near(BlockId block) const {
    return block != header() && draft_.level_of(block) == parent() &&
           dominance_.dominates(header(), block);
  }
  bool is_ours_alone(BlockId block) const {
    return marks_[block].ways_in == draft_.facts[block].ways_in && !draft_.is_header(block);
  }

  /// Inner loops are left only through their merges, which are among this one's own blocks.
  template <typename Visit>
  void for_each_exit(Visit visit) const {
    for (const BlockId block : own_blocks()) {
      draft_.for_each_edge(block, [&](EdgeRef edge, BlockId to) {
        if (is_outside(to)) {
          visit(edge, to);
        }
      });
    }
  }

  void take_in_exits() {
    using Candidate = std::pair<std::uint32_t, std::uint32_t>;
    std::priority_queue<Candidate, List<Candidate>, std::greater<>> lightest;
    std::uint32_t target_count = 0;
    std::uint32_t near_count = 0;
    const auto note = [&](EdgeRef, BlockId to) {
      if (!is_outside(to)) {
        return;
      }
      Mark& mark = marks_[to];
      if (std::exchange(mark.counted_for, loop_) != loop_) {
        mark.ways_in = 0;
        ++target_count;
        near_count += is_near(to) ? 1 : 0;
      }
      ++mark.ways_in;
      if (is_ours_alone(to) && !mark.merge_of) {
        lightest.emplace(dominance_.weight(to), to.index);
      }
    };
    const BlockId declared = draft_.facts[header()].declared_merge;
    const bool has_sound_merge = declared && marks_[declared].merge_of == loop_;
    for (for_each_exit(note); !lightest.empty();) {
      const auto [weight, index] = lightest.top();
      lightest.pop();
      const bool is_close = is_near({index});
      if (is_close ? has_sound_merge || near_count > 1
                   : target_count > 1 && weight <= most_blocks_in_far_exit) {
        --target_count;
        near_count -= is_close ? 1 : 0;
        draft_.move({index}, loop_);
        draft_.for_each_edge({index}, note);
      }
    }
  }

  BlockId merge_of(std::span<const EdgeRef> exits) {
    if (exits.empty()) {
      return draft_.add_block({}, parent(), draft_.graph.blocks[header()].origin);
    }
    const List<BlockId>& targets = draft_.graph.targets;
    const BlockId first = targets[exits.front().index];
    const LoopId claimant = marks_[first].merge_of;
    if (std::ranges::all_of(exits, [&](EdgeRef edge) { return targets[edge.index] == first; }) &&
        is_near(first) && is_ours_alone(first) && (!claimant || claimant == loop_)) {
      return first;
    }
    return draft_.funnel(exits, Draft::Role::merge, parent(), [&](BlockId) { return loop_; });
  }

  Draft& draft_;
  const Dominance dominance_;
  /// Of the blocks that there were before any merge was made. No exit leads to a later one.
  Store<Mark, Block> marks_;
  LoopId loop_;
};

}  // namespace

void choose_loop_merges(Draft& draft) {
  MergeChooser chooser(draft);
  const auto count = static_cast<std::uint32_t>(draft.loops.size());
  for (std::uint32_t inner_first = count; inner_first-- > 1;) {
    chooser.choose({inner_first});
  }
  for (std::uint32_t loop = 1; loop < count; ++loop) {
    chooser.split_back_edges({loop});
  }
}

}  // namespace smelt::cfg
