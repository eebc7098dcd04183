// The results of steps 1 and 2 as text, for `smelt explain` and for tests.
#pragma once

#include "base/text.hpp"
#include "cfg/constructs.hpp"

namespace smelt::cfg {

void describe_order(const Graph& graph, const Order& order, Text& out);
void describe_constructs(const Graph& graph, const Order& order, const Constructs& constructs,
                         Text& out);
void describe_edges(const Graph& graph, const Order& order, const Constructs& constructs,
                    Text& out);

}  // namespace smelt::cfg
