#include "spvc/binary.hpp"

#include <algorithm>
#include <cstring>

#include "base/byte_order.hpp"
#include "spvc/context.hpp"

namespace smelt::spvc {
namespace {

std::vector<Word> copy_in_native_order(Words given) {
  std::vector<Word> words(given.begin(), given.end());
  if (!words.empty() && words[0] == swap_bytes(spv::MagicNumber)) {
    std::ranges::transform(words, words.begin(), swap_bytes);
  }
  return words;
}

Variable read_variable(const Instruction& in) {
  return {in[2], in[1], spv::StorageClass(in[3]), in.size() > 4};
}

}  // namespace

Binary::Binary(Words given) : words(copy_in_native_order(given)), index(words) {
  for_each_declaration([&](const Instruction& in) {
    if (in.op() == spv::Op::OpVariable) {
      variables.push_back(read_variable(in));
    } else if (in.op() == spv::Op::OpCapability) {
      capabilities.push_back(spv::Capability(in[1]));
    } else if (in.op() == spv::Op::OpExtension) {
      extensions.push_back(in.string(1).data());
    } else if (in.op() == spv::Op::OpSource && language == spv::SourceLanguage::Unknown) {
      language = spv::SourceLanguage(in[1]);
    }
  });
}

std::optional<Instruction> Binary::find(SpvId id) const {
  const Origin origin = index.find(id).origin;
  return origin == no_origin ? std::nullopt : std::optional(index.at(origin));
}

Variable Binary::variable(SpvId id) const {
  const std::optional<Instruction> in = find(id);
  if (!in || in->op() != spv::Op::OpVariable) {
    reject_argument("%", id, " is not a global variable");
  }
  return read_variable(*in);
}

std::vector<Word> encode_string(std::string_view text) {
  std::vector<Word> words(spirv::words_in(text));
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

}  // namespace smelt::spvc
