// Prints the loops and ifs for a graph in which blocks 1 and 2 are both ways into one loop.
#include <iostream>
#include <smelt/structure.hpp>

using namespace smelt::structure;

static void print(const Tree& tree, const std::vector<std::uint32_t>& body,
                  const std::string& indent) {
  const char* const words[] = {"block", "if picked by", "assign",   "if variable", "loop",
                               "once",  "break",        "continue", "return"};
  for (const std::uint32_t index : body) {
    const Node& node = tree.nodes[index];
    std::cout << indent << words[static_cast<int>(node.kind)];
    if (node.kind < Kind::loop) std::cout << ' ' << node.subject;
    for (const std::uint32_t value : node.values) std::cout << " : " << value;
    std::cout << '\n';
    print(tree, node.body, indent + "  ");
    if (!node.other.empty()) std::cout << indent << (node.kind == Kind::loop ? "then\n" : "else\n");
    print(tree, node.other, indent + "  ");
  }
}

int main() {
  const std::vector<std::vector<std::uint32_t>> successors = {{1, 2}, {2}, {1, 3}, {}};
  const Tree tree = build(successors);
  print(tree, tree.body, "");
  return tree.ok() ? 0 : 1;
}
