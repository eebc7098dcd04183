#include "spirv/entry_point.hpp"

#include "base/text.hpp"
#include "nir/evaluate.hpp"
#include "spirv/names.hpp"

namespace smelt::spirv {
namespace {

using spv::Decoration;

std::optional<nir::Stage> stage_of(const Instruction& entry_point) {
  switch (spv::ExecutionModel(entry_point[1])) {
    case spv::ExecutionModel::Vertex: return nir::Stage::vertex;
    case spv::ExecutionModel::Fragment: return nir::Stage::fragment;
    case spv::ExecutionModel::GLCompute: return nir::Stage::compute;
    default: return std::nullopt;
  }
}

Instruction choose(const Index& index, const EntryChoice& choice) {
  if (index.entry_points.empty()) {
    fail(Cause::invalid, no_origin, "the module has no entry point; it is cut short or a library");
  }
  for (const Origin origin : index.entry_points) {
    const Instruction entry_point = index.at(origin);
    if ((choice.name.empty() || choice.name == entry_point.string(3)) &&
        (!choice.stage || choice.stage == stage_of(entry_point))) {
      return entry_point;
    }
  }
  Text offered;
  for (const Origin origin : index.entry_points) {
    offered << (offered.size() == 0 ? "'" : ", '") << index.at(origin).string(3) << "' ("
            << name_of(spv::ExecutionModel(index.at(origin)[1])) << ')';
  }
  fail(Cause::options, no_origin, "there is no entry point", choice.name.empty() ? "" : " named '",
       choice.name, choice.name.empty() ? "" : "'", choice.stage ? " for that stage" : "",
       "; the module has ", offered.view());
}

std::uint32_t size_along(Reader& reader, SpvId size, std::uint32_t lane) {
  const ValueId expression = reader.constant_expression(size);
  return static_cast<std::uint32_t>(nir::evaluate(reader.module, expression, lane));
}

void apply_mode(Reader& reader, const Instruction& in) {
  using enum spv::ExecutionMode;
  nir::EntryPoint& entry = reader.module.entry;
  switch (const spv::ExecutionMode mode{in[2]}) {
    case LocalSize: entry.workgroup_size = {in[3], in[4], in[5]}; return;
    case LocalSizeId:
      entry.workgroup_size = {size_along(reader, in[3], 0), size_along(reader, in[4], 0),
                              size_along(reader, in[5], 0)};
      return;
    case EarlyFragmentTests: entry.early_fragment_tests = true; return;
    case PostDepthCoverage: entry.post_depth_coverage = true; return;
    case DepthGreater: entry.depth_change = nir::DepthChange::greater; return;
    case DepthLess: entry.depth_change = nir::DepthChange::less; return;
    case PixelInterlockOrderedEXT:
    case PixelInterlockUnorderedEXT:
    case SampleInterlockOrderedEXT:
    case SampleInterlockUnorderedEXT: entry.has_interlock = true; return;
    case ContractionOff:
    case SignedZeroInfNanPreserve: entry.needs_exact_floats = true; return;
    case DenormPreserve:
    case DenormFlushToZero:
      // Metal keeps the denormals of half and flushes those of float.
      if ((mode == DenormPreserve) == (in[3] == 16) || in[3] == 64) {
        return;
      }
      [[fallthrough]];
    case Xfb:
    case OriginLowerLeft:
    case PixelCenterInteger:
    case RoundingModeRTZ:
    case ShadingRateInterlockOrderedEXT:
    case ShadingRateInterlockUnorderedEXT:
      reader.unsupported("Metal has nothing like the execution mode ", name_of(mode),
                         "; remove it from the shader");
    default: return;  // The others are promises and hints.
  }
}

bool holds_view_index(const Reader& reader, SpvId variable) {
  bool holds = false;
  for (const SpvId id : {variable, reader.declared_type_of(variable).word_or(3, 0)}) {
    reader.index.for_each_annotation(id, [&](const Annotation& annotation) {
      holds |= annotation.decoration == Decoration::BuiltIn &&
               spv::BuiltIn(annotation.operand) == spv::BuiltIn::ViewIndex;
    });
  }
  return holds;
}

void read_interface(Reader& reader, Words interface) {
  nir::EntryPoint& entry = reader.module.entry;
  for (const SpvId id : interface) {
    if (reader.index.find(id).origin == no_origin) {
      continue;  // Made by an unknown instruction, which its first use will report.
    }
    const Instruction variable = reader.index.definition_of(id, reader.builder.origin);
    entry.is_multiview |= variable.op() == spv::Op::OpVariable &&
                          spv::StorageClass(variable[3]) == spv::StorageClass::Input &&
                          holds_view_index(reader, id);
    // The next stage may read a varying that this one never writes.
    if (variable.op() == spv::Op::OpVariable &&
        spv::StorageClass(variable[3]) == spv::StorageClass::Output &&
        (variable.size() > 4 || (entry.stage == nir::Stage::vertex &&
                                 !reader.index.decoration(id, Decoration::BuiltIn)))) {
      reader.operand(id);
    }
  }
}

}  // namespace

SpvId read_entry_point(Reader& reader, const EntryChoice& choice) {
  const Index& index = reader.index;
  const Instruction entry_point = choose(index, choice);
  reader.begin(entry_point);
  const std::optional<nir::Stage> stage = stage_of(entry_point);
  if (!stage) {
    reader.unsupported("the ", name_of(spv::ExecutionModel(entry_point[1])),
                       " stage is not supported; smelt translates vertex, fragment and compute ",
                       "shaders");
  }
  nir::EntryPoint& entry = reader.module.entry;
  entry = {.name = entry_point.string(3), .stage = *stage, .is_multiview = choice.is_multiview};
  read_interface(reader, entry_point.from(3 + words_in(entry.name)));

  for (const Origin origin : index.execution_modes) {
    if (const Instruction mode = index.at(origin); mode[1] == entry_point[2]) {
      reader.begin(mode);
      apply_mode(reader, mode);
    }
  }
  reader.begin(entry_point);
  if (entry.stage == nir::Stage::compute && index.workgroup_size != 0 &&
      index.definition_of(index.workgroup_size, entry_point.origin()).op() != spv::Op::OpVariable) {
    for (std::uint32_t lane = 0; lane < 3; ++lane) {
      entry.workgroup_size[lane] = size_along(reader, index.workgroup_size, lane);
    }
  }
  return entry_point[2];
}

}  // namespace smelt::spirv
