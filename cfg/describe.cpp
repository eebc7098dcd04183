#include "cfg/describe.hpp"

#include <algorithm>

namespace smelt::cfg {
namespace {

constexpr std::string_view construct_names[] = {"function", "selection", "loop",
                                                "continue", "switch",    "case"};
constexpr std::string_view edge_names[] = {"forward",    "if-break", "switch-break", "fallthrough",
                                           "loop-break", "continue", "back edge"};
constexpr std::uint32_t deepest_indent = 40;

}  // namespace

void describe_order(const Graph& graph, const Order& order, Text& out) {
  out << "block order\n";
  for (Position position = 0; position < order.size(); ++position) {
    const BlockId block = order.blocks[position];
    out << "  " << position << ": %" << graph.blocks[block].name
        << (order.reachable[block] ? "\n" : " (unreachable)\n");
  }
}

void describe_constructs(const Graph& graph, const Order& order, const Constructs& constructs,
                         Text& out) {
  out << "constructs\n";
  Store<std::uint32_t, Construct> depths;
  for (const Construct& construct : constructs.all) {
    const std::uint32_t depth = construct.parent ? depths[construct.parent] + 1 : 1;
    depths.add(depth);
    out.repeat(' ', std::size_t{2} * std::min(depth, deepest_indent));
    out << construct_names[static_cast<std::size_t>(construct.kind)] << " [" << construct.begin
        << ", " << construct.end << ") at %" << graph.blocks[order.blocks[construct.begin]].name
        << '\n';
  }
}

void describe_edges(const Graph& graph, const Order& order, const Constructs& constructs,
                    Text& out) {
  out << "edges\n";
  for (const BlockId id : order.blocks) {
    const Block& block = graph.blocks[id];
    for (std::uint32_t i = 0; order.reachable[id] && i < block.edge_count; ++i) {
      const std::uint32_t edge = block.first_edge + i;
      out << "  %" << block.name << " -> %" << graph.blocks[graph.targets[edge]].name << ' '
          << edge_names[static_cast<std::size_t>(constructs.edge_kinds[edge])] << '\n';
    }
  }
}

}  // namespace smelt::cfg
