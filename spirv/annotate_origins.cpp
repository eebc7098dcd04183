#include "spirv/annotate_origins.hpp"

#include <algorithm>

#include "spirv/words/grammar.hpp"
#include "spirv/words/location.hpp"

namespace smelt::spirv {
namespace {

List<nir::ResultId> list_result_ids(Words words) {
  List<nir::ResultId> ids;
  for (Origin origin = header_words; origin < words.size();) {
    const Instruction in(words, origin);
    if (const std::uint32_t word = result_word(in.op()); word != 0 && word < in.size()) {
      ids.push_back({origin, in[word]});
    }
    origin = in.next();
  }
  return ids;
}

/// The index leaves this decoration out, since some shaders have it on most of their ids.
List<Origin> list_relaxed(Words words) {
  List<SpvId> decorated;
  for (Origin origin = header_words; origin < words.size();) {
    const Instruction in(words, origin);
    if (in.op() == spv::Op::OpDecorate &&
        spv::Decoration(in[2]) == spv::Decoration::RelaxedPrecision) {
      decorated.push_back(in[1]);
    }
    origin = in.next();
  }
  std::ranges::sort(decorated);
  List<Origin> origins;
  for (const auto& [origin, id] : list_result_ids(words)) {
    if (std::ranges::binary_search(decorated, id)) {
      origins.push_back(origin);
    }
  }
  return origins;
}

}  // namespace

void annotate_origins(Reader& reader) {
  const Words words = reader.index.words;
  nir::Module& module = reader.module;
  if (reader.options.line_directives()) {
    for (const auto& [origin, line, file] : list_lines(words)) {
      module.lines.push_back({origin, line, file});
    }
  }
  if (reader.options.for_debugging()) {
    module.result_ids = list_result_ids(words);
  }
  if (reader.options.relaxed_as_half()) {
    module.relaxed = list_relaxed(words);
  }
}

}  // namespace smelt::spirv
