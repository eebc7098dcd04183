#include "tests/passes/nir_text.hpp"

#include <bit>
#include <sstream>

#include "nir/print.hpp"
#include "nir/texture.hpp"

namespace smelt::test {
namespace {

using nir::Op;

// Each is in the order of its enum.
constexpr std::string_view barrier_bit_names[] = {
    "storage", "workgroup", "textures", "waits", "subgroup waits", "across device", "all reach it"};
constexpr std::string_view atomic_names[] = {"load", "store", "exchange", "compare-exchange",
                                             "add",  "sub",   "min",      "max",
                                             "and",  "or",    "xor"};
constexpr std::string_view lanes_names[] = {"all", "inclusive", "exclusive", "clustered"};
constexpr std::string_view query_names[] = {"width",  "height", "depth",
                                            "layers", "levels", "samples"};
constexpr std::string_view texture_operand_names[nir::texture_operand_count] = {
    "texture", "sampler", "texel", "expected", "coordinate", "face",   "layer",  "reference",
    "bias",    "lod",     "ddx",   "ddy",      "min_lod",    "offset", "sample", "component"};

/// Adds the comment to a node's line.
std::string explain(const nir::Module& module, const nir::Node& node, std::string line) {
  std::string comment;
  const auto note = [&](std::string_view what) {
    comment.append(comment.empty() ? "  // " : ", ").append(what);
  };
  const auto note_bits = [&](std::span<const std::string_view> names) {
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
      if ((node.literal >> bit & 1U) != 0) note(names[bit]);
    }
  };
  if (node.op == Op::barrier || node.op == Op::fence) {
    note_bits(barrier_bit_names);
  } else if (node.op == Op::atomic) {
    note(atomic_names[node.literal]);
  } else if (node.op == Op::reduce) {
    const auto reduction = std::bit_cast<nir::Reduction>(node.literal);
    note(name_of(reduction.combine));
    note(lanes_names[std::size_t(reduction.lanes)]);
    if (reduction.lanes == nir::Lanes::own_cluster) note(std::to_string(reduction.cluster_size));
  } else if (node.op == Op::query_texture) {
    note(query_names[nir::TextureOperands(module, node).variant]);
  } else if (has(node.op, nir::Trait::texture)) {
    note_bits(texture_operand_names);
    const std::uint32_t variant = nir::TextureOperands(module, node).variant;
    if (node.op == Op::atomic_texel) note(atomic_names[variant]);
    if (node.op == Op::gather && !has_operand(node, nir::TextureOperand::component)) {
      note(std::string("of ") + "rgba"[variant]);
    }
  } else if (node.op == Op::continuing) {
    if (nir::ContinuingKind(node.literal) == nir::ContinuingKind::step) note("step");
  } else if (node.op == Op::demote) {
    note(nir::DemoteKind(node.literal) == nir::DemoteKind::stays ? "stays" : "leaves");
  }
  // The number would change whenever its enum gains a member.
  const std::string literal = "." + std::to_string(node.literal);
  if (const std::size_t at = line.find(literal);
      node.literal != 0 && !comment.empty() && at != std::string::npos) {
    line.erase(at, literal.size());
  }
  if (!node.is_place()) {
    if (node.has(nir::is_volatile)) note("volatile");
    if (node.has(nir::is_type_punned)) note("type-punned");
  }
  if (node.has(nir::is_guarded)) note("guarded");
  return line + comment;
}

}  // namespace

NirText text_of(const nir::Module& module) {
  Text printed;
  std::vector<nir::ValueId> nodes;
  nir::print(module, printed, &nodes);

  NirText text;
  std::istringstream lines{std::string(printed.view())};
  for (const nir::ValueId id : nodes) {
    std::string line;
    std::getline(lines, line);
    if (id && module[id].op == Op::global) {
      text.globals += line + "\n";
    } else if (id) {
      text.code += explain(module, module[id], line) + "\n";
    } else if (module.functions.size() > 1) {
      text.code += line + "\n";
    }
  }
  text.code = reindent(text.code);
  return text;
}

std::string reindent(std::string_view text, std::size_t indent) {
  std::string result;
  std::size_t margin = 0;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find_first_not_of(' ');
    if (start == std::string::npos) continue;
    if (result.empty()) margin = start;
    result.append(indent, ' ').append(line, std::min(margin, start)).append("\n");
  }
  return result;
}

}  // namespace smelt::test
