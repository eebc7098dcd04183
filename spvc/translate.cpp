#include "spvc/translate.hpp"

#include <algorithm>

#include "spirv/words/names.hpp"
#include "spvc/bindings.hpp"

namespace smelt::spvc {
namespace {

using spv::ExecutionModel;

/// Only a record or a patch has built-ins at locations.
std::vector<StageVariable> to_stage_variables(const std::map<Word, InterfaceVariable2>& given,
                                              bool has_builtins) {
  constexpr std::array formats{NumberFormat::other, NumberFormat::u8, NumberFormat::u16,
                               NumberFormat::any16, NumberFormat::any32};
  constexpr std::array rates{Rate::vertex, Rate::primitive, Rate::patch};
  std::vector<StageVariable> variables;
  for (const auto& [location, each] : given) {
    const auto& [variable, rate] = each;
    if (variable.format >= formats.size() || rate >= rates.size()) {
      reject_argument("the input or output at location ", location, " has no such format or rate");
    }
    const StageBuiltin builtin =
        has_builtins ? stage_builtin_of(variable.builtin) : StageBuiltin::none;
    if (has_builtins && builtin == StageBuiltin::none && variable.builtin != spv::BuiltIn::Max) {
      reject_argument("smelt cannot put the built-in ", spirv::name_of(variable.builtin),
                      " at location ", location, "; leave it out");
    }
    variables.push_back({.location = location,
                         .format = formats[variable.format],
                         .size = variable.size,
                         .rate = rates[rate],
                         .builtin = builtin});
  }
  return variables;
}

/// Returns whether the stage writes its outputs to buffers.
bool settle_stage(const Compiler& compiler, Options& options) {
  const ExecutionModel model = compiler.module.entry_point().model;
  const bool is_evaluation = model == ExecutionModel::TessellationEvaluation;
  const bool is_control = model == ExecutionModel::TessellationControl;
  if (is_evaluation && options.capture_output) {
    reject_argument("smelt cannot honour SPVC_COMPILER_OPTION_MSL_CAPTURE_OUTPUT_TO_BUFFER for a ",
                    "tessellation evaluation shader; leave it off");
  }
  const bool is_captured =
      is_control || (model == ExecutionModel::Vertex &&
                     (options.capture_output || options.vertex_for_tessellation));
  // Qt sets both. To smelt, disabling rasterization would drop the outputs.
  options.disable_rasterization = options.disable_rasterization && !is_captured;
  options.inputs = to_stage_variables(compiler.request.inputs, is_control || is_evaluation);
  options.outputs = to_stage_variables(compiler.request.outputs, is_captured);
  return is_captured;
}

/// Without multiview, SPIRV-Cross makes ViewIndex zero, where smelt would turn multiview on. So the
/// shader reads a device index of zero instead.
void zero_view_index(Compiler& compiler, Module& module, Options& options) {
  static constexpr auto device_index = Word(spv::BuiltIn::DeviceIndex);
  for (const Variable& variable : module.own_variables()) {
    if (variable.storage != spv::StorageClass::Input) {
      continue;
    }
    for (const auto& [builtin, target] : builtins_of(module, variable)) {
      if (builtin != spv::BuiltIn::ViewIndex) {
        continue;
      }
      if (options.device_index != 0 &&
          uses_builtin(compiler, spv::BuiltIn::DeviceIndex, variable.storage)) {
        reject_argument("smelt cannot honour SPVC_COMPILER_OPTION_MSL_DEVICE_INDEX in a shader ",
                        "with ViewIndex, unless SPVC_COMPILER_OPTION_MSL_MULTIVIEW is set");
      }
      module.annotations.entries[target].decorations[spv::Decoration::BuiltIn] = {
          Words(&device_index, 1)};
      options.device_index = 0;
    }
  }
}

void forbid_contraction(Module& module) {
  using enum spv::Op;
  constexpr std::array contractible{OpFAdd,
                                    OpFSub,
                                    OpFMul,
                                    OpOuterProduct,
                                    OpMatrixTimesVector,
                                    OpVectorTimesMatrix,
                                    OpMatrixTimesMatrix};
  module.binary->for_each_instruction([&](const Instruction& in) {
    if (std::ranges::count(contractible, in.op()) != 0) {
      module.annotations.entries[in[2]].decorations[spv::Decoration::NoContraction] = {};
    }
  });
}

std::string describe_error(const Error& error) {
  std::string text = error.message;
  if (!error.instruction.empty()) {
    text += ", at " + error.instruction;
  }
  if (!error.source_file.empty()) {
    text += " (" + error.source_file + ":" + std::to_string(error.source_line) + ")";
  }
  return text;
}

/// The API has no warnings, so they become comments beside the host's own lines.
void add_header(const Compiler& compiler, Result& result) {
  std::string lines;
  for (const Error& warning : result.warnings) {
    std::string text = describe_error(warning);
    std::ranges::replace_if(text, [](char each) { return each == '\n' || each == '\r'; }, ' ');
    lines += "// Warning: " + text + ".\n";
  }
  const std::size_t place = result.msl.find("using namespace metal;");
  result.msl.insert(place == std::string::npos ? 0 : place, lines + compiler.request.header_lines);
}

}  // namespace

Translation translate(Compiler& compiler) {
  Options options = compiler.msl().options;
  if (!compiler.refusal.empty()) {
    reject_argument(compiler.refusal);
  }
  apply_options(compiler.request.option_values, options);
  const bool is_captured = settle_stage(compiler, options);
  const Bindings bindings(compiler, options);

  Module module = compiler.module;
  if (!options.multiview) {
    zero_view_index(compiler, module, options);
  }
  if (wants_invariant_math(compiler.request.option_values)) {
    forbid_contraction(module);
  }
  // A host adds its patch kind to the shader's own. Of the two, SPIRV-Cross takes triangles.
  if (module.modes().contains(spv::ExecutionMode::Triangles)) {
    module.modes().erase(spv::ExecutionMode::Quads);
  }

  Result result = smelt::translate(encode(module), options);
  if (result.error) {
    fail(Cause::unsupported, no_origin, describe_error(*result.error));
  }
  add_header(compiler, result);
  Translation translation{std::move(result.msl), std::move(result.manifest), module.chosen,
                          is_captured};
  bindings.read_manifest(translation);
  return translation;
}

StageBuiltin stage_builtin_of(spv::BuiltIn builtin) {
  switch (builtin) {
    case spv::BuiltIn::Position: return StageBuiltin::position;
    case spv::BuiltIn::PointSize: return StageBuiltin::point_size;
    case spv::BuiltIn::ClipDistance: return StageBuiltin::clip_distance;
    case spv::BuiltIn::CullDistance: return StageBuiltin::cull_distance;
    case spv::BuiltIn::Layer: return StageBuiltin::layer;
    case spv::BuiltIn::ViewportIndex: return StageBuiltin::viewport_index;
    case spv::BuiltIn::TessLevelOuter: return StageBuiltin::tess_level_outer;
    case spv::BuiltIn::TessLevelInner: return StageBuiltin::tess_level_inner;
    default: return StageBuiltin::none;
  }
}

}  // namespace smelt::spvc
