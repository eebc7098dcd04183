#include "tools/check/verify/stage_layout.hpp"

#include <algorithm>

#include "tools/check/verify/editor.hpp"
#include "tools/exec/inspect/resources.hpp"
#include "tools/exec/run_error.hpp"

namespace smelt::verify {
namespace {

using inspect::Module;
using inspect::Port;
using spv::BuiltIn;
using spv::Op;
using spv::StorageClass;

constexpr std::uint32_t most_control_points = 32;

std::optional<std::uint32_t> find_mode(const Module& module, spv::ExecutionMode mode) {
  for (const Instruction& each : module.instructions()) {
    if (each.op == Op::OpExecutionMode && each[0] == module.entry()[1] && each[1] == word(mode))
      return each.operands.back();
  }
  return std::nullopt;
}

/// Corners, edges and the inside. Each is exact in binary, as a tessellator's are.
std::vector<std::array<float, 3>> coordinates_in(PatchKind kind) {
  std::vector<std::array<float, 3>> all{{0, 0, 0},
                                        {1, 0, 0},
                                        {0, 1, 0},
                                        {0.5F, 0, 0},
                                        {0.25F, 0.75F, 0},
                                        {0.125F, 0.5F, 0},
                                        {0.5625F, 0.1875F, 0}};
  if (kind == PatchKind::quad) all.push_back({0.875F, 0.6875F, 0});
  for (auto& [u, v, w] : all) w = kind == PatchKind::quad ? 0 : 1 - u - v;
  return all;
}

/// In words, as Metal lays out a type of 32-bit numbers.
struct Extent {
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
};

/// Of the first `parts` of a type.
Extent measure(const Module& module, const Instruction& type, std::uint32_t parts = ~0U) {
  const std::uint32_t count = inspect::part_count(module, type);
  if (count == 0) return {1, 1};
  if (type.op == Op::OpTypeVector) return {count == 2 ? 2U : 4U, count == 2 ? 2U : 4U};
  Extent total;
  const auto align = [&](std::uint32_t to) { total.size = (total.size + to - 1) / to * to; };
  for (std::uint32_t i = 0; i < count; ++i) {
    const Extent part = measure(module, module[inspect::part_type(type, i)]);
    align(part.alignment);
    if (i == parts) return total;
    total = {total.size + part.size, std::max(total.alignment, part.alignment)};
  }
  align(total.alignment);
  return total;
}

std::uint32_t offset_in_payload(const Module& module, const Port& port) {
  std::uint32_t offset = 0;
  const Instruction* type = &module.pointee(port.variable);
  for (const std::uint32_t index : port.path) {
    offset += measure(module, *type, index).size;
    type = &module[inspect::part_type(*type, index)];
  }
  return offset;
}

/// The other built-ins follow from the invocation.
bool is_data(const Port& input) {
  using enum BuiltIn;
  return !input.built_in || input.rows != 0 || input.built_in == TessLevelOuter ||
         input.built_in == TessLevelInner;
}

/// The most that every array of the shader's inputs has room for.
std::uint32_t count_input_points(const Module& module) {
  std::uint32_t points = most_control_points;
  for (const Port& port : inspect::list_ports(module, StorageClass::Input)) {
    if (port.rows != 0) points = std::min(points, port.rows);
  }
  return points;
}

}  // namespace

Tessellation complete_tessellation(const Module& module, Tessellation given) {
  using enum spv::ExecutionMode;
  if (find_mode(module, Triangles)) given.patch_kind = PatchKind::triangle;
  given.patch_kind = given.patch_kind.value_or(PatchKind::quad);
  if (given.control_points == 0) given.control_points = count_input_points(module);
  given.control_points = find_mode(module, OutputVertices).value_or(given.control_points);
  return given;
}

StageLayout::StageLayout(const Module& module, const Options& options)
    : stage(module.shader().stage),
      tessellation(options.tessellation),
      most_primitives(find_mode(module, spv::ExecutionMode::OutputPrimitivesEXT).value_or(0)) {
  const std::vector<Port> given = inspect::list_ports(module, StorageClass::Input);
  if (exec::is_tessellation(stage)) {
    input_points = count_input_points(module);
    const std::uint32_t points = tessellation.control_points;
    // A shader that asks how many there are may expect as many as it has outputs.
    if (stage == Stage::tessellation_evaluation ||
        std::ranges::count(given, BuiltIn::PatchVertices, &Port::built_in) != 0) {
      input_points = stage == Stage::tessellation_control ? std::min(input_points, points) : points;
    }
    if (stage == Stage::tessellation_evaluation)
      coordinates = coordinates_in(tessellation.patch_kind.value_or(PatchKind::quad));
  }

  const auto add = [&](std::vector<Span>& spans, const Port& port, Attribute attribute,
                       std::uint32_t rows) {
    const Instruction& scalar = module[port.scalar];
    if (scalar.op == Op::OpTypeBool ? !port.built_in : scalar[0] != 32) {
      throw exec::RunError(exec::RunError::Cause::unsupported,
                           "only 32-bit inputs, outputs and payloads can be compared");
    }
    spans.push_back(
        {port, std::move(attribute), inspect::number_of(scalar), std::max(rows, 1U), record_words});
    record_words = spans.back().word(spans.back().rows, 0);
  };
  for (const Port& port : given) {
    if (is_data(port))
      add(inputs, port, attribute_of(port, stage), std::min(port.rows, input_points));
  }
  for (const Port& port : inspect::list_ports(module, StorageClass::Output)) {
    const bool has_no_effect = stage == Stage::mesh && port.built_in == BuiltIn::PointSize &&
                               !find_mode(module, spv::ExecutionMode::OutputPoints);
    if (has_no_effect || is_dropped(port, stage, options)) continue;
    const std::uint32_t rows = stage == Stage::mesh ? port.rows
                               : stage == Stage::tessellation_control
                                   ? std::min(port.rows, tessellation.control_points)
                                   : static_cast<std::uint32_t>(coordinates.size());
    add(outputs, port, attribute_of(port, stage), rows);
  }
  for (const Port& port : inspect::list_ports(module, StorageClass::TaskPayloadWorkgroupEXT)) {
    add(stage == Stage::task ? outputs : inputs, port, {"payload", offset_in_payload(module, port)},
        1);
  }
  for (const inspect::Resource& resource : inspect::used_resources(module)) {
    set = std::max(set, resource.set + 1);
  }
}

}  // namespace smelt::verify
