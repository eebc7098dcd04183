#include "tests/msl/instruction_table.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "tests/support/failure.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

constexpr const char* preamble = R"(OpCapability Shader
OpCapability Int8
OpCapability Int16
OpCapability Int64
OpCapability Float16
OpCapability DotProduct
OpCapability DotProductInputAll
OpCapability DotProductInput4x8Bit
OpCapability DotProductInput4x8BitPacked
OpExtension "SPV_KHR_integer_dot_product"
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %slots ArrayStride 8
OpDecorate %Results Block
OpMemberDecorate %Results 0 Offset 0
OpDecorate %results DescriptorSet 0
OpDecorate %results Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%char = OpTypeInt 8 1
%uchar = OpTypeInt 8 0
%short = OpTypeInt 16 1
%ushort = OpTypeInt 16 0
%int = OpTypeInt 32 1
%uint = OpTypeInt 32 0
%long = OpTypeInt 64 1
%ulong = OpTypeInt 64 0
%half = OpTypeFloat 16
%float = OpTypeFloat 32
%main_type = OpTypeFunction %void
%slots = OpTypeRuntimeArray %ulong
%Results = OpTypeStruct %slots
%results_pointer = OpTypePointer StorageBuffer %Results
%slot_pointer = OpTypePointer StorageBuffer %ulong
%results = OpVariable %results_pointer StorageBuffer
)";

/// A typed list of numbers, or a bare literal, which has no components.
struct Value {
  std::string type;
  std::string scalar;
  std::vector<std::string> components;

  explicit Value(const std::string& text)
      : type(text.substr(0, text.find(':'))), scalar(type.substr(0, type.find_first_of("234"))) {
    std::istringstream list(text.substr(std::min(type.size() + 1, text.size())));
    for (std::string component; std::getline(list, component, ',');)
      components.push_back(component);
  }

  [[nodiscard]] bool is_real() const { return scalar == "float" || scalar == "half"; }
  [[nodiscard]] bool is_matrix() const { return type.size() == scalar.size() + 3; }
  /// The components of the vector, or of each column.
  [[nodiscard]] std::size_t rows() const {
    return type == scalar ? 1 : static_cast<std::size_t>(type.back() - '0');
  }
};

struct InstructionRow {
  std::string text;
  std::string opcode;
  std::vector<Value> operands;
  std::vector<Value> results;
  bool is_exact = true;

  explicit InstructionRow(const std::string& row) : text(row) {
    std::istringstream words(row);
    words >> opcode;
    std::string word;
    while (words >> word && word != "=" && word != "~") operands.emplace_back(word);
    is_exact = word == "=";
    while (words >> word) results.emplace_back(word);
    if (results.empty()) throw Failure("no result in " + row);
  }
};

/// Builds a kernel that stores each component of the results, widened to 64 bits.
class KernelBuilder {
 public:
  std::string build(const InstructionRow& row) {
    std::string result_type = type_of(row.results[0]);
    if (row.results.size() > 1)
      result_type = declare(concat("OpTypeStruct ", result_type, " ", type_of(row.results[1])));
    for (const bool from_variables : {false, true}) {
      std::string instruction = row.opcode.starts_with("Op")
                                    ? concat(row.opcode, " ", result_type)
                                    : concat("OpExtInst ", result_type, " %glsl ", row.opcode);
      for (const Value& value : row.operands) instruction += " " + operand(value, from_variables);
      const std::string result = emit(instruction);
      for (std::size_t i = 0; i < row.results.size(); ++i) {
        store_components(result, row.results.size() > 1 ? concat(" ", i) : "", row.results[i]);
      }
    }
    return concat(preamble, globals_,
                  "%main = OpFunction %void None %main_type\n%entry = OpLabel\n", variables_, code_,
                  "OpReturn\nOpFunctionEnd\n");
  }

 private:
  std::string append(std::string& section, const std::string& instruction) {
    std::string id = concat("%id", id_count_++);
    section += concat(id, " = ", instruction, "\n");
    return id;
  }

  std::string emit(const std::string& instruction) { return append(code_, instruction); }

  std::string declare(const std::string& instruction) {
    std::string& id = declared_[instruction];
    if (id.empty()) id = append(globals_, instruction);
    return id;
  }

  std::string column_type(const Value& value) {
    return value.rows() == 1 ? "%" + value.scalar
                             : declare(concat("OpTypeVector %", value.scalar, " ", value.rows()));
  }

  std::string type_of(const Value& value) {
    if (!value.is_matrix()) return column_type(value);
    return declare(
        concat("OpTypeMatrix ", column_type(value), " ", value.components.size() / value.rows()));
  }

  std::string constant(const std::string& scalar, std::string number) {
    if (scalar == "bool")
      return declare(number == "1" ? "OpConstantTrue %bool" : "OpConstantFalse %bool");
    const char* const top_exponent = scalar == "half" ? "p+16" : "p+128";
    if (number == "nan") number = concat("0x1.8", top_exponent);
    if (number.ends_with("inf")) number = concat(number[0] == '-' ? "-0x1" : "0x1", top_exponent);
    return declare(concat("OpConstant %", scalar, " ", number));
  }

  std::string constant(const Value& value) {
    if (value.rows() == 1) return constant(value.scalar, value.components[0]);
    std::string columns;
    for (std::size_t first = 0; first < value.components.size(); first += value.rows()) {
      std::string column = "OpConstantComposite " + column_type(value);
      for (std::size_t i = 0; i < value.rows(); ++i)
        column += " " + constant(value.scalar, value.components.at(first + i));
      columns += " " + declare(column);
    }
    return value.is_matrix() ? declare("OpConstantComposite " + type_of(value) + columns) : columns;
  }

  std::string operand(const Value& value, bool from_variable) {
    if (value.components.empty()) return value.type;
    if (!from_variable) return constant(value);
    const std::string pointer = declare("OpTypePointer Function " + type_of(value));
    const std::string variable =
        append(variables_, concat("OpVariable ", pointer, " Function ", constant(value)));
    return emit(concat("OpLoad ", type_of(value), " ", variable));
  }

  std::string widen(std::string id, const Value& value) {
    if (value.scalar == "bool")
      return emit(
          concat("OpSelect %ulong ", id, " ", constant("ulong", "1"), " ", constant("ulong", "0")));
    if (value.scalar == "half") id = emit("OpFConvert %float " + id);
    if (value.is_real()) return emit("OpUConvert %ulong " + emit("OpBitcast %uint " + id));
    if (value.scalar.ends_with("long"))
      return value.scalar == "long" ? emit("OpBitcast %ulong " + id) : id;
    return emit(concat(value.scalar[0] == 'u' ? "OpUConvert" : "OpSConvert", " %ulong ", id));
  }

  void store_components(const std::string& result, const std::string& member, const Value& value) {
    for (std::size_t i = 0; i < value.components.size(); ++i) {
      std::string path = member;
      if (value.is_matrix()) path += concat(" ", i / value.rows());
      if (value.rows() > 1) path += concat(" ", i % value.rows());
      const std::string wide = widen(
          path.empty() ? result
                       : emit(concat("OpCompositeExtract %", value.scalar, " ", result, path)),
          value);
      const std::string index = constant("uint", std::to_string(slot_count_++));
      const std::string slot =
          emit(concat("OpAccessChain %slot_pointer %results ", constant("uint", "0"), " ", index));
      code_ += concat("OpStore ", slot, " ", wide, "\n");
    }
  }

  std::string globals_;
  std::string variables_;
  std::string code_;
  std::map<std::string, std::string> declared_;
  int id_count_ = 0;
  int slot_count_ = 0;
};

void compare(const InstructionRow& row, const Value& value, const std::string& text,
             std::uint64_t bits, const Shader& shader) {
  const auto fail = [&](const auto& actual) {
    throw Failure(concat("got ", actual, " for ", text, "\n\n", shader.msl));
  };
  if (!value.is_real()) {
    if (bits != std::stoull(text, nullptr, 0)) fail(static_cast<std::int64_t>(bits));
    return;
  }
  const auto actual = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const auto expected = static_cast<float>(std::stod(text));
  if (bits == std::bit_cast<std::uint32_t>(expected) ||
      (std::isnan(actual) && std::isnan(expected)))
    return;
  const float tolerance =
      (value.scalar == "half" ? 2e-3F : 1e-5F) * std::max(1.0F, std::abs(expected));
  const bool is_close = std::abs(actual - expected) <= tolerance;
  if (row.is_exact || !is_close) fail(actual);
}

void run_row(const InstructionRow& row, const ShaderLibrary& library, std::size_t index,
             const Shader& shader) {
  constexpr std::size_t most_words = 128;
  const Words words =
      library.run(index, {.buffers = {{0, Words(most_words, 0xdeadbeef)}}}).buffers.at(0);
  std::size_t next = 0;
  for (int pass = 0; pass < 2; ++pass) {
    for (const Value& value : row.results) {
      for (const std::string& text : value.components) {
        compare(row, value, text, std::uint64_t{words.at(next + 1)} << 32 | words.at(next), shader);
        next += 2;
      }
    }
  }
}

void attempt(const std::string& row, const std::function<void()>& step) {
  try {
    step();
  } catch (const Failure& failure) {
    ADD_FAILURE() << row << ": " << failure.what();
  }
}

}  // namespace

void expect_instructions(const std::vector<std::string>& rows) {
  std::vector<InstructionRow> translated;
  std::vector<Shader> shaders;
  for (const std::string& text : rows) {
    attempt(text, [&] {
      const InstructionRow row(text);
      shaders.push_back(translate_shader(assemble(KernelBuilder().build(row))));
      translated.push_back(row);
    });
  }
  const ShaderLibrary library(shaders);
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    attempt(translated[i].text, [&] { run_row(translated[i], library, i, shaders[i]); });
  }
}

}  // namespace smelt::test
