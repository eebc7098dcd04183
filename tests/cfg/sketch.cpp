#include "tests/cfg/sketch.hpp"

#include <algorithm>
#include <spirv/unified1/spirv.hpp11>

#include "base/text.hpp"

namespace smelt::test {
namespace {

using cfg::Terminator;

void post_order(const Sketch& sketch, std::uint32_t block, std::vector<bool>& is_seen,
                Words& order) {
  if (is_seen[block]) return;
  is_seen[block] = true;
  for (const std::uint32_t target : sketch[block].targets)
    post_order(sketch, target, is_seen, order);
  order.push_back(block);
}

/// A block must be listed after those that dominate it.
Words listing_order(const Sketch& sketch) {
  std::vector<bool> is_seen(sketch.size());
  Words order;
  for (std::uint32_t root = 0; root < sketch.size(); ++root) {
    Words tree;
    post_order(sketch, root, is_seen, tree);
    order.insert(order.end(), tree.rbegin(), tree.rend());
  }
  return order;
}

}  // namespace

void mutate(Sketch& sketch, support::Random& random, std::uint32_t most_blocks) {
  const auto any_block = [&] { return random.below(static_cast<std::uint32_t>(sketch.size())); };
  const std::uint32_t index = any_block();
  SketchBlock& block = sketch[index];
  const auto branch = [&](Terminator terminator, std::uint32_t count) {
    block.terminator = terminator;
    while (block.targets.size() < count) block.targets.push_back(any_block());
    block.targets.resize(count);
  };
  switch (random.below(10)) {
    case 0: return branch(Terminator::jump, 1);
    case 1: return branch(Terminator::conditional, 2);
    case 2:
      block.merge = block.merge == no_index ? any_block() : block.merge;
      block.continue_target = no_index;
      return branch(Terminator::multiway, 1 + random.below(4));
    case 3: block.merge = any_block(); return;
    case 4:
      // A loop needs its back edge at once.
      block.merge = block.merge == no_index ? any_block() : block.merge;
      block.continue_target = any_block();
      if (Words& targets = sketch[any_block()].targets; !targets.empty()) targets.back() = index;
      return;
    case 5:
      block = {.is_empty = random.below(2) == 0};
      return random.below(8) == 0 ? branch(Terminator::stop, 0) : branch(Terminator::jump, 1);
    case 6:
      if (sketch.size() < most_blocks) {
        const auto tail = static_cast<std::uint32_t>(sketch.size());
        sketch.push_back(std::exchange(block, {Terminator::jump, {tail}}));
      }
      return;
    default:
      if (!block.targets.empty()) {
        block.targets[random.below(static_cast<std::uint32_t>(block.targets.size()))] = any_block();
      }
  }
}

cfg::Graph to_graph(const Sketch& sketch) {
  cfg::Graph graph;
  for (const SketchBlock& block : sketch) {
    graph.blocks.add({.name = graph.blocks.size(),
                      .terminator = block.terminator,
                      .is_empty = block.is_empty,
                      .merge = {block.merge},
                      .continue_target = {block.continue_target},
                      .first_edge = static_cast<std::uint32_t>(graph.targets.size()),
                      .edge_count = static_cast<std::uint32_t>(block.targets.size())});
    for (const std::uint32_t target : block.targets) graph.targets.push_back({target});
  }
  return graph;
}

Words to_module(const Sketch& sketch) {
  using enum spv::Op;
  enum Id : std::uint32_t {
    entry = 1,
    void_type,
    function_type,
    bool_type,
    uint_type,
    yes,
    zero,
    label
  };
  constexpr std::uint32_t version_1_3 = 0x10300;
  Words words{spv::MagicNumber, version_1_3, 0, label + static_cast<std::uint32_t>(sketch.size()),
              0};
  const auto add = [&](spv::Op op, const Words& operands) {
    words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | std::uint32_t(op));
    words.insert(words.end(), operands.begin(), operands.end());
  };
  add(OpCapability, {std::uint32_t(spv::Capability::Shader)});
  add(OpMemoryModel, {0, std::uint32_t(spv::MemoryModel::GLSL450)});
  add(OpEntryPoint, {std::uint32_t(spv::ExecutionModel::GLCompute), entry, 'f'});
  add(OpExecutionMode, {entry, std::uint32_t(spv::ExecutionMode::LocalSize), 1, 1, 1});
  add(OpTypeVoid, {void_type});
  add(OpTypeFunction, {function_type, void_type});
  add(OpTypeBool, {bool_type});
  add(OpTypeInt, {uint_type, 32, 0});
  add(OpConstantTrue, {bool_type, yes});
  add(OpConstant, {uint_type, zero, 0});
  add(OpFunction, {void_type, entry, 0, function_type});
  for (const std::uint32_t index : listing_order(sketch)) {
    const SketchBlock& block = sketch[index];
    add(OpLabel, {label + index});
    if (block.continue_target != no_index) {
      add(OpLoopMerge, {label + block.merge, label + block.continue_target, 0});
    } else if (block.merge != no_index) {
      add(OpSelectionMerge, {label + block.merge, 0});
    }
    Words operands;
    if (block.terminator >= Terminator::conditional) {
      operands.push_back(block.terminator == Terminator::conditional ? yes : zero);
    }
    for (std::uint32_t i = 0; i < block.targets.size(); ++i) {
      if (block.terminator == Terminator::multiway && i != 0) operands.push_back(i);
      operands.push_back(label + block.targets[i]);
    }
    constexpr spv::Op terminators[] = {OpReturn, OpBranch, OpBranchConditional, OpSwitch};
    add(terminators[std::size_t(block.terminator)], operands);
  }
  add(OpFunctionEnd, {});
  return words;
}

std::string describe(const Sketch& sketch) {
  constexpr std::string_view terminators[] = {"return", "branch", "if", "switch"};
  Text text;
  for (const std::uint32_t index : listing_order(sketch)) {
    const SketchBlock& block = sketch[index];
    text << index << ": " << terminators[std::size_t(block.terminator)];
    for (const std::uint32_t target : block.targets) text << ' ' << target;
    if (block.merge != no_index) text << ", merge " << block.merge;
    if (block.continue_target != no_index) text << ", continue " << block.continue_target;
    text << (block.is_empty ? ", empty\n" : "\n");
  }
  return text.str();
}

}  // namespace smelt::test
