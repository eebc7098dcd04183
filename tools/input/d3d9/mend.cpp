// MojoShader follows its SPIR-V with a table of the words that its own linker would patch. That
// table is private to it, so registers are found here by their OpName: "vs_o1" for a variable, and
// "c7" for the constant that indexes the uniform buffer.
#include "tools/input/d3d9/mend.hpp"

#include <algorithm>

#include "tools/input/emitter.hpp"

namespace smelt::input::d3d9 {
namespace {

using Id = std::uint32_t;
using Spv = spv::Op;

void copy(const Instruction& instruction, Emitter& to) {
  to(instruction.opcode);
  for (const std::uint32_t operand : instruction.operands) to.add(operand);
}

struct MaskedWrite {
  Id value;
  std::uint32_t component;
};

class Mender {
 public:
  Mender(std::span<const std::uint32_t> spirv, const Lowered& lowered)
      : spirv_(spirv), lowered_(lowered), bound_(spirv[3]) {}

  std::vector<std::uint32_t> run() {
    // The table starts with a zero, which is no instruction.
    for (const Instruction& instruction : split_instructions(spirv_)) {
      if (instruction.opcode == Spv::OpFunction || !code_.words.empty()) {
        mend_code(instruction);
      } else {
        mend_global(instruction);
      }
    }
    if (array_count_ != lowered_.arrays.size()) fail("MojoShader left out its constants");
    Emitter module({.version = spirv_[1], .bound = bound_});
    for (const Emitter* section : {&start_, &names_, &decorations_, &declarations_, &code_}) {
      module.append(*section);
    }
    return std::move(module.words);
  }

 private:
  void mend_global(const Instruction& in) {
    const auto& operands = in.operands;
    switch (in.opcode) {
      case Spv::OpCapability:
        copy(in, start_);
        start_(Spv::OpExtension);
        return start_.add_text("SPV_GOOGLE_hlsl_functionality1");
      case Spv::OpMemoryModel: return start_(in.opcode, operands[0], spv::MemoryModel::GLSL450);
      case Spv::OpExtInstImport:
      case Spv::OpEntryPoint: return copy(in, start_);
      case Spv::OpExecutionMode:
        if (lowered_.variables.contains("oDepth")) {
          start_(in.opcode, operands[0], spv::ExecutionMode::DepthReplacing);
        }
        return copy(in, start_);
      case Spv::OpName: return mend_name(operands[0], literal_string(operands.subspan(1)));
      case Spv::OpDecorate: return mend_decoration(in);
      case Spv::OpMemberDecorate: return;
      case Spv::OpConstant:
        if (!register_numbers_.contains(operands[1])) break;
        return declarations_(in.opcode, operands[0], operands[1], register_numbers_[operands[1]]);
      case Spv::OpTypeArray: return mend_array(operands[0], operands[1]);
      case Spv::OpTypeStruct: describe_buffer(operands[0]); break;
      case Spv::OpTypeImage: dimensions_[operands[0]] = operands[2] == 1 ? 2 : 3; break;
      case Spv::OpTypeSampledImage: dimensions_[operands[0]] = dimensions_[operands[1]]; break;
      case Spv::OpTypeBool:
      case Spv::OpTypeInt:
      case Spv::OpTypeFloat:
      case Spv::OpTypeVector:
        types_[{in.opcode, {operands.begin() + 1, operands.end()}}] = operands[0];
        break;
      default: break;
    }
    copy(in, declarations_);
  }

  void name(Id id, std::string_view text) {
    names_(Spv::OpName, id);
    names_.add_text(text);
  }

  void set_semantic(Id id, std::string_view semantic) {
    decorations_(Spv::OpDecorateString, id, spv::Decoration::UserSemantic);
    decorations_.add_text(semantic);
  }

  void mend_name(Id id, const std::string& text) {
    if (text.size() > 1 && text.find_first_not_of("0123456789", 1) == std::string::npos) {
      register_numbers_[id] = static_cast<std::uint32_t>(std::stoul(text.substr(1)));
      return;
    }
    const std::string register_ = text.substr(text.find('_') + 1);
    const auto found = lowered_.variables.find(register_);
    if (found == lowered_.variables.end()) return name(id, register_);
    const Variable& variable = found->second;
    name(id, variable.name);
    locations_[id] = variable.location;
    if (!variable.semantic.empty()) set_semantic(id, variable.semantic);
    if (variable.is_centroid) decorations_(Spv::OpDecorate, id, spv::Decoration::Centroid);
  }

  void mend_decoration(const Instruction& in) {
    const Id id = in.operands[0];
    switch (static_cast<spv::Decoration>(in.operands[1])) {
      case spv::Decoration::ArrayStride: return;
      case spv::Decoration::Location:
        if (!locations_.contains(id)) fail("MojoShader added an input or an output of its own");
        return decorations_(in.opcode, id, spv::Decoration::Location, locations_[id]);
      case spv::Decoration::BuiltIn: {
        const auto builtin = static_cast<spv::BuiltIn>(in.operands[2]);
        if (builtin == spv::BuiltIn::FragCoord) set_semantic(id, "VPOS");
        if (builtin == spv::BuiltIn::FrontFacing) set_semantic(id, "VFACE");
        break;
      }
      default: break;
    }
    copy(in, decorations_);
  }

  Id type(Spv opcode, const std::vector<std::uint32_t>& operands) {
    const auto [found, is_new] = types_.try_emplace({opcode, operands}, bound_);
    if (is_new) {
      declarations_(opcode, bound_++);
      for (const std::uint32_t operand : operands) declarations_.add(operand);
    }
    return found->second;
  }
  Id int_type() { return type(Spv::OpTypeInt, {32, 1}); }
  Id bool_type() { return type(Spv::OpTypeBool, {}); }
  Id floats(std::uint32_t count) {
    return type(Spv::OpTypeVector, {type(Spv::OpTypeFloat, {32}), count});
  }

  /// Adds an instruction that has a result.
  template <class... Operands>
  Id add(Emitter& section, Spv opcode, Id result_type, Operands... operands) {
    section(opcode, result_type, bound_, operands...);
    return bound_++;
  }

  // MojoShader packs the registers that are read. Here each stays at its own number.
  void mend_array(Id id, Id element) {
    if (array_count_ == lowered_.arrays.size()) fail("MojoShader added an array of its own");
    const ConstantArray& array = lowered_.arrays[array_count_++];
    const Id length = add(declarations_, Spv::OpConstant, int_type(), array.count);
    if (array.register_set == "c") float_count_ = length;
    declarations_(Spv::OpTypeArray, id, element, length);
    decorations_(Spv::OpDecorate, id, spv::Decoration::ArrayStride, array.stride);
  }

  void describe_buffer(Id block) {
    name(block, "Constants");
    for (std::uint32_t i = 0; i < lowered_.arrays.size(); ++i) {
      names_(Spv::OpMemberName, block, i);
      names_.add_text(lowered_.arrays[i].register_set);
      decorations_(Spv::OpMemberDecorate, block, i, spv::Decoration::Offset,
                   lowered_.arrays[i].offset);
    }
  }

  void mend_code(const Instruction& in) {
    const auto& operands = in.operands;
    switch (in.opcode) {
      case Spv::OpAccessChain:
        if (operands.size() != 5 || register_numbers_.contains(operands[4])) break;
        return bound_index(operands);
      case Spv::OpLoad:
        if (in_bounds_.contains(operands[2])) return load_or_zero(operands);
        loaded_types_[operands[1]] = operands[0];
        break;
      case Spv::OpVectorShuffle: note_masked_write(operands); break;
      case Spv::OpStore:
        if (masked_writes_.contains(operands[1]))
          return store_component(operands[0], masked_writes_[operands[1]]);
        if (!is_loaded_integer(operands[1])) break;
        return code_(in.opcode, operands[0],
                     add(code_, Spv::OpConvertSToF, floats(4), operands[1]));
      case Spv::OpImageSampleExplicitLod:
        if (operands[4] != static_cast<std::uint32_t>(spv::ImageOperandsMask::Grad)) break;
        return shorten_gradients(operands);
      // These are C's >= and !=, as in Direct3D's reference. MojoShader's forms differ for a NaN,
      // which would cost the shader Metal's fast math.
      case Spv::OpFUnordGreaterThanEqual:
        return copy({Spv::OpFOrdGreaterThanEqual, in.offset, operands}, code_);
      case Spv::OpFOrdNotEqual: return copy({Spv::OpFUnordNotEqual, in.offset, operands}, code_);
      default: break;
    }
    copy(in, code_);
  }

  // For a write mask, MojoShader shuffles the new value with the register's old one. Where only one
  // component is new, "r0.x = ..." reads better.
  void note_masked_write(std::span<const std::uint32_t> shuffle) {
    const auto components = shuffle.subspan(4);
    const auto is_new = [](std::uint32_t component) { return component < 4; };
    if (shuffle[2] == shuffle[3] || std::ranges::count_if(components, is_new) != 1) return;
    masked_writes_[shuffle[1]] = {shuffle[2], *std::ranges::find_if(components, is_new)};
  }

  void store_component(Id variable, const MaskedWrite& write) {
    const Id real = type(Spv::OpTypeFloat, {32});
    const Id pointer_type =
        type(Spv::OpTypePointer, {static_cast<std::uint32_t>(spv::StorageClass::Private), real});
    const Id index = add(declarations_, Spv::OpConstant, int_type(), write.component);
    const Id pointer = add(code_, Spv::OpAccessChain, pointer_type, variable, index);
    code_(Spv::OpStore, pointer,
          add(code_, Spv::OpCompositeExtract, real, write.value, write.component));
  }

  bool is_loaded_integer(Id value) {
    return loaded_types_.contains(value) &&
           loaded_types_[value] == type(Spv::OpTypeVector, {int_type(), 4});
  }

  // In Direct3D, an index beyond the constant registers reads zero.
  void bound_index(std::span<const std::uint32_t> chain) {
    const Id is_inside = add(code_, Spv::OpULessThan, bool_type(), chain[4], float_count_);
    const Id zero = add(declarations_, Spv::OpConstantNull, int_type());
    const Id index = add(code_, Spv::OpSelect, int_type(), is_inside, chain[4], zero);
    code_(Spv::OpAccessChain, chain[0], chain[1], chain[2], chain[3], index);
    in_bounds_[chain[1]] = is_inside;
  }

  void load_or_zero(std::span<const std::uint32_t> load) {
    const Id flag = in_bounds_[load[2]];
    const Id flags = add(code_, Spv::OpCompositeConstruct,
                         type(Spv::OpTypeVector, {bool_type(), 4}), flag, flag, flag, flag);
    const Id value = add(code_, Spv::OpLoad, load[0], load[2]);
    const Id zero = add(declarations_, Spv::OpConstantNull, load[0]);
    code_(Spv::OpSelect, load[0], load[1], flags, value, zero);
  }

  // MojoShader passes all four components.
  void shorten_gradients(std::span<const std::uint32_t> sample) {
    const std::uint32_t count = dimensions_[loaded_types_[sample[2]]];
    const auto shorten = [&](Id gradient) {
      const Id shortened = add(code_, Spv::OpVectorShuffle, floats(count), gradient, gradient);
      for (std::uint32_t i = 0; i < count; ++i) code_.add(i);
      return shortened;
    };
    const Id x = shorten(sample[5]);
    const Id y = shorten(sample[6]);
    code_(Spv::OpImageSampleExplicitLod, sample[0], sample[1], sample[2], sample[3], sample[4], x,
          y);
  }

  std::span<const std::uint32_t> spirv_;
  const Lowered& lowered_;
  Id bound_;
  Emitter start_, names_, decorations_, declarations_, code_;
  std::map<std::pair<Spv, std::vector<std::uint32_t>>, Id> types_;
  std::map<Id, std::uint32_t> register_numbers_, locations_, dimensions_;
  std::map<Id, Id> loaded_types_;
  std::map<Id, MaskedWrite> masked_writes_;
  /// By pointer, whether its index was in bounds.
  std::map<Id, Id> in_bounds_;
  std::size_t array_count_ = 0;
  Id float_count_ = 0;
};

}  // namespace

std::vector<std::uint32_t> mend(std::span<const std::uint32_t> spirv, const Lowered& lowered) {
  return Mender(spirv, lowered).run();
}

}  // namespace smelt::input::d3d9
