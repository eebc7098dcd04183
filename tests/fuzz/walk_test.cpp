// Checks the walk, and the assembly it stands for, by a route that needs no structure: each
// instruction becomes one C++ statement, and each branch a goto.
#include <gtest/gtest.h>

#include <iterator>
#include <sstream>
#include <utility>

#include "tests/graphs/assembly.hpp"
#include "tests/graphs/generate.hpp"
#include "tests/support/run.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

/// "$1" is the first word after the opcode, and so on.
const std::map<std::string, std::string> expressions{
    {"OpAccessChain", "runs + $4"},
    {"OpCompositeExtract", "$2.x"},
    {"OpFunctionCall", "$2($3)"},
    {"OpIAdd", "$2 + $3"},
    {"OpIMul", "$2 * $3"},
    {"OpISub", "$2 - $3"},
    {"OpLoad", "*$2"},
    {"OpLogicalNot", "!$2"},
    {"OpSConvert", "$2"},
    {"OpSelect", "$2 ? $3 : $4"},
    {"OpShiftLeftLogical", "ulong($2) << $3"},
    {"OpShiftRightLogical", "$2 >> $3"},
    {"OpUConvert", "$2"},
    {"OpULessThan", "$2 < $3"},
    {"OpUMod", "$2 % $3"},
    {"OpVariable", "&local"},
};

const std::map<std::string, std::string> statements{
    {"OpBranch", "goto $1;"},
    {"OpBranchConditional", "if ($1) goto $2; else goto $3;"},
    {"OpLoopMerge", ""},
    {"OpReturn", "return 0;"},
    {"OpReturnValue", "return $1;"},
    {"OpSelectionMerge", ""},
    {"OpStore", "*$1 = $2;"},
    {"OpUnreachable", "__builtin_trap();"},
};

struct Line {
  std::string result;
  /// The opcode, then its operands.
  std::vector<std::string> words;

  explicit Line(std::string text) {
    std::erase(text, '%');
    std::istringstream stream(text);
    words.assign(std::istream_iterator<std::string>(stream), {});
    if (words.size() < 2 || words[1] != "=") return;
    result = words[0];
    words.erase(words.begin(), words.begin() + 2);
  }

  [[nodiscard]] std::string expand(std::string pattern) const {
    for (std::size_t at = 0; (at = pattern.find('$')) != std::string::npos;) {
      pattern.replace(at, 2, words.at(static_cast<std::size_t>(pattern[at + 1] - '0')));
    }
    return pattern;
  }
};

class GotoPrinter {
 public:
  std::string print(const std::string& assembly) {
    std::istringstream lines(assembly);
    for (std::string text; std::getline(lines, text);) {
      if (!text.empty()) read(Line(text));
    }
    return "using cell_pointer = uint*; using local_pointer = uint*;\n"
           "uint *runs, *global; uint3* workgroup_id; uint f1(uint), f2(uint);\n" +
           constants_ + functions_ +
           "kernel void main0(uint* words [[buffer(0)]], uint3 id "
           "[[threadgroup_position_in_grid]]) {\n"
           "uint variable = 0; runs = words; global = &variable; workgroup_id = &id; f0(0); }\n";
  }

 private:
  void read(const Line& line) {
    const std::string& op = line.words[0];
    if (op == "OpConstant") {
      constants_ += line.expand("const uint " + line.result + " = $2u;\n");
    } else if (op == "OpFunction") {
      head_ = concat("uint ", line.result, "(uint ", line.result,
                     "_parameter) {\nuint local = 0; void *from, *here = nullptr;\n");
    } else if (op == "OpFunctionEnd") {
      functions_ += std::exchange(head_, "") + std::exchange(body_, "") + "}\n";
    } else if (!head_.empty() && op != "OpFunctionParameter") {
      if (op != "OpPhi") body_ += std::exchange(phi_writes_, "");
      body_ += statement(line) + '\n';
    }
  }

  std::string statement(const Line& line) {
    const std::string& op = line.words[0];
    if (op == "OpLabel") return concat(line.result, ": from = here; here = &&", line.result, ";");
    if (op == "OpSwitch") return switch_statement(line.words);
    if (line.result.empty()) return line.expand(statements.at(op));
    head_ += concat(line.words[1], " ", line.result, ";\n");
    if (op != "OpPhi") return concat(line.result, " = ", line.expand(expressions.at(op)), ";");

    head_ += concat(line.words[1], " ", line.result, "_next;\n");
    phi_writes_ += concat(line.result, " = ", line.result, "_next;\n");
    std::string reads;
    for (std::size_t i = 2; i < line.words.size(); i += 2) {
      reads += concat("if (from == &&", line.words[i + 1], ") ", line.result,
                      "_next = ", line.words[i], ";");
    }
    return reads;
  }

  static std::string switch_statement(const std::vector<std::string>& words) {
    std::string text = concat("switch (", words[1], ") { default: goto ", words[2], ";");
    for (std::size_t i = 3; i < words.size(); i += 2)
      text += concat(" case ", words[i], ": goto ", words[i + 1], ";");
    return text + " }";
  }

  std::string constants_;
  std::string functions_;
  std::string head_;
  std::string body_;
  std::string phi_writes_;
};

TEST(Walk, AgreesWithTheAssemblyReadAsGotos) {
  std::vector<Sample> samples;
  std::vector<Shader> shaders;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    samples.push_back(generate_sample(seed));
    shaders.push_back({.msl = GotoPrinter().print(to_assembly(samples.back().program))});
  }
  const ShaderLibrary library(shaders);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    ASSERT_EQ(library.run(i, samples[i].dispatch()).buffers.at(0), samples[i].expected_words())
        << "seed " << samples[i].seed << '\n'
        << shaders[i].msl;
  }
}

TEST(Generator, RepeatsFromItsSeed) {
  const Sample first = generate_sample(7);
  const Sample second = generate_sample(7);
  EXPECT_EQ(to_assembly(first.program), to_assembly(second.program));
  EXPECT_EQ(first.expected_words(), second.expected_words());
}

}  // namespace
}  // namespace smelt::test
