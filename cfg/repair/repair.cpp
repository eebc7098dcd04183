#include "cfg/repair/repair.hpp"

#include "cfg/repair/draft.hpp"

namespace smelt::cfg {

void repair(Graph& graph, std::uint32_t& next_name) {
  Draft draft(graph, next_name);
  find_loops(draft);
  choose_loop_merges(draft);
  choose_continue_targets(draft);
  keep_selection_merges(draft);
}

}  // namespace smelt::cfg
