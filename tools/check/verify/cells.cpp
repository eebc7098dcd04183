#include "tools/check/verify/cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/check/verify/attributes.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using inspect::Port;
using support::concat;
using Kind = Cell::Kind;

}  // namespace

double distance(Scalar scalar, Reading a, Reading b, double smallest) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (a == b) return 0;
  if (!a || !b || scalar.number != exec::Number::real) return infinity;
  const double x = scalar.decode(*a);
  const double y = scalar.decode(*b);
  if (std::isnan(x) && std::isnan(y)) return 0;
  if (!std::isfinite(x) || !std::isfinite(y)) return infinity;
  return std::abs(x - y) / (scalar.tolerance() * (std::max(std::abs(x), std::abs(y)) + smallest));
}

Cells::Cells(const inspect::Module& module, const Probe& probe, const Trial& trial)
    : probe_(probe), trial_(trial), stage_(module.shader().stage) {
  // In the order of the report's records.
  for (std::uint32_t invocation = 0; invocation < invocation_count(trial.job); ++invocation) {
    cells_.push_back({Kind::discard, {}, 0, 0, invocation});
    for (std::uint32_t i = 0; i < probe.outputs().size(); ++i) {
      const Port& port = probe.outputs()[i];
      const Scalar scalar{inspect::number_of(module[port.scalar])};
      for (std::uint32_t component = 0; component < port.components; ++component) {
        cells_.push_back({Kind::port, scalar, i, component, invocation});
      }
    }
  }
  for (std::uint32_t i = 0; i < trial.blocks.size(); ++i) {
    if (!trial.blocks[i].is_writable) continue;
    trial.blocks[i].for_each_field([&](const Field& field) {
      cells_.push_back({Kind::buffer, field.scalar, i, static_cast<std::uint32_t>(field.offset)});
    });
  }
  for (std::uint32_t i = 0; i < trial.images.size(); ++i) {
    const exec::Image& image = trial.job.memory.images[trial.images[i].image];
    for (std::uint32_t word = 0; word < image.words.size(); ++word) {
      cells_.push_back({Kind::image, {image.number}, i, word});
    }
  }
}

Reading Cells::read_memory(const Cell& cell, const exec::Memory& memory) const {
  if (cell.kind == Kind::image) {
    return memory.images.at(trial_.images[cell.source].image).words.at(cell.position);
  }
  const std::uint64_t bits =
      Field{cell.position, cell.scalar}.read(memory.buffers.at(buffer_of(cell)));
  const bool is_unwritten = trial_.blocks[cell.source].name_output && bits == report::unwritten;
  return is_unwritten ? std::nullopt : Reading(bits);
}

Reading Cells::initial(const Cell& cell) const {
  if (cell.kind == Kind::discard) return 0;
  return cell.kind == Kind::port ? std::nullopt : read_memory(cell, trial_.job.memory);
}

Readings Cells::read_vulkan(const exec::Outcome& outcome) const {
  const exec::Words words = exec::to_words(outcome.memory.buffers.back());
  Readings readings;
  readings.reserve(cells_.size());
  bool has_finished = false;
  for (const Cell& cell : cells_) {
    if (cell.kind == Kind::buffer || cell.kind == Kind::image) {
      readings.push_back(read_memory(cell, outcome.memory));
      continue;
    }
    const std::uint32_t word = words.at(report::header_size + readings.size());
    if (cell.kind == Kind::discard) {
      has_finished = word != 0;
      readings.emplace_back(has_finished ? 0 : 1);
    } else {
      readings.push_back(has_finished && word != report::unwritten ? Reading(word) : std::nullopt);
    }
  }
  return readings;
}

Readings Cells::read_metal(const exec::Outcome& outcome) const {
  std::vector<Attribute> attributes;
  for (const Port& port : probe_.outputs()) attributes.push_back(attribute_of(port, stage_));
  Readings readings;
  readings.reserve(cells_.size());
  for (const Cell& cell : cells_) {
    if (cell.kind == Kind::buffer || cell.kind == Kind::image) {
      readings.push_back(read_memory(cell, outcome.memory));
      continue;
    }
    const exec::Invocation& invocation = outcome.invocations.at(cell.invocation);
    if (cell.kind == Kind::discard) {
      readings.emplace_back(invocation.discarded ? 1 : 0);
    } else if (invocation.discarded) {
      readings.emplace_back();
    } else {
      readings.push_back(read_output(invocation.outputs, attributes[cell.source], cell.position));
    }
  }
  return readings;
}

std::optional<std::string> Cells::find_stray_write(const exec::Outcome& outcome) const {
  for (const Block& block : trial_.blocks) {
    if (!block.is_writable &&
        outcome.memory.buffers[block.buffer] != trial_.job.memory.buffers[block.buffer]) {
      return "the MSL writes to a uniform buffer or a read-only one: " + block.name;
    }
  }
  // What a vertex function has besides is harmless, but a fragment's outputs all take effect.
  if (stage_ != Stage::fragment) return std::nullopt;
  for (const exec::Invocation& invocation : outcome.invocations) {
    for (const auto& output : invocation.outputs) {
      const auto is_it = [&](const Port& port) {
        return attribute_of(port, stage_).matches(output.first);
      };
      if (std::ranges::none_of(probe_.outputs(), is_it) && !probe_.is_added(output.first)) {
        return concat("the MSL has the output [[", output.first, "]], and the shader has not");
      }
    }
    if (!invocation.outputs.empty()) break;
  }
  return std::nullopt;
}

std::string Cells::output_name(const Cell& cell) const {
  switch (cell.kind) {
    case Kind::discard: return "discarding";
    case Kind::buffer: return trial_.blocks[cell.source].name;
    case Kind::image: return trial_.images[cell.source].name;
    case Kind::port: break;
  }
  const Port& port = probe_.outputs()[cell.source];
  return describe(port, attribute_of(port, stage_));
}

std::string Cells::place_name(const Cell& cell) const {
  if (cell.kind == Kind::buffer) {
    const auto& name_output = trial_.blocks[cell.source].name_output;
    return name_output ? name_output(cell.position) : concat("byte ", cell.position);
  }
  if (cell.kind == Kind::image) {
    const exec::Image& image = trial_.job.memory.images[trial_.images[cell.source].image];
    const std::size_t texel = cell.position / image.channels;
    const auto [width, height, depth] = image.extent;
    return concat("channel ", cell.position % image.channels, " of texel (", texel % width, ", ",
                  texel / width % height, ", ", texel / width / height, ")");
  }
  const std::string part =
      cell.kind == Kind::port ? concat("component ", cell.position, " of ") : "";
  if (const auto* draw = std::get_if<exec::Vertices>(&trial_.job.work)) {
    return concat(part, "vertex ", draw->first_vertex + cell.invocation % draw->vertex_count,
                  ", instance ", draw->first_instance + cell.invocation / draw->vertex_count);
  }
  const std::uint32_t size = std::get<exec::Fragments>(trial_.job.work).size;
  return concat(part, "pixel (", cell.invocation % size, ", ", cell.invocation / size, ")");
}

}  // namespace smelt::verify
