#include "spirv/words/location.hpp"

#include "base/text.hpp"
#include "spirv/words/grammar.hpp"
#include "spirv/words/names.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

// Instructions of NonSemantic.Shader.DebugInfo.100.
constexpr Word debug_line = 103;
constexpr Word debug_no_line = 104;

/// Unlike `Instruction::string`, this cannot fail: a failure is being reported already.
std::string string_at(const Instruction& instruction, std::uint32_t index) {
  if (index >= instruction.size()) {
    return {};
  }
  const Words rest = instruction.from(index);
  const std::string_view bytes(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
  return std::string(bytes.substr(0, bytes.find('\0')));
}

SpvId result_of(const Instruction& instruction) {
  const std::uint32_t word = result_word(instruction.op());
  return word != 0 ? instruction.word_or(word, 0) : 0;
}

class Locator {
 public:
  Locator(Words words, Origin end) : words_(words), end_(end) {}

  void find_line(Location& location) const {
    Origin latest = no_origin;
    SpvId debug_info = 0;
    for (Origin origin = header_words; origin < end_; origin = at(origin).next()) {
      const Instruction in = at(origin);
      const Word debug_op =
          in.op() == Op::OpExtInst && in.word_or(3, 0) == debug_info ? in.word_or(4, 0) : 0;
      if (in.op() == Op::OpExtInstImport &&
          string_at(in, 2) == "NonSemantic.Shader.DebugInfo.100") {
        debug_info = in.word_or(1, 0);
      } else if (in.op() == Op::OpLine || debug_op == debug_line) {
        latest = origin;
      } else if (in.op() == Op::OpNoLine || in.op() == Op::OpFunctionEnd ||
                 debug_op == debug_no_line) {
        latest = no_origin;
      }
    }
    if (latest != no_origin) {
      const Instruction line = at(latest);
      const bool is_core = line.op() == Op::OpLine;
      const SpvId file = is_core ? line.word_or(1, 0) : word_of(line.word_or(5, 0), 5);
      location.line = is_core ? line.word_or(2, 0) : word_of(line.word_or(6, 0), 3);
      if (const Origin name = find(file); name != no_origin) {
        location.file = string_at(at(name), 2);
      }
    }
  }

 private:
  Instruction at(Origin origin) const { return {words_, origin}; }

  Origin find(SpvId id) const {
    for (Origin origin = header_words; id != 0 && origin < end_; origin = at(origin).next()) {
      if (result_of(at(origin)) == id) {
        return origin;
      }
    }
    return no_origin;
  }

  Word word_of(SpvId id, std::uint32_t index) const {
    const Origin origin = find(id);
    return origin == no_origin ? 0 : at(origin).word_or(index, 0);
  }

  Words words_;
  Origin end_;
};

}  // namespace

Location locate(Words words, Origin origin) {
  Location location;
  const Instruction instruction(words, origin);
  const SpvId result = instruction.next() <= words.size() ? result_of(instruction) : 0;
  location.instruction =
      (result != 0 ? concatenate('%', result, " = ") : "") + name_of(instruction.op());
  Locator(words, origin).find_line(location);
  return location;
}

std::string list_extensions(Words words) {
  std::string list;
  for (Origin origin = header_words; origin < words.size();) {
    const Instruction instruction(words, origin);
    if (instruction.op() == Op::OpExtension) {
      list += (list.empty() ? "" : ", ") + string_at(instruction, 1);
    }
    origin = instruction.next();
  }
  return list;
}

}  // namespace smelt::spirv
