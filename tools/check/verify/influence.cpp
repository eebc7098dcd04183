#include "tools/check/verify/influence.hpp"

namespace smelt::verify {
namespace {

using spv::Op;
using spv::StorageClass;

/// An instruction that only moves a value says little that the value's source does not.
bool can_be_site(const inspect::Module& module, const Instruction& each) {
  switch (each.op) {
    case Op::OpFunction:
    case Op::OpFunctionParameter:
    case Op::OpPhi:
    case Op::OpUndef:
    case Op::OpCopyObject:
    case Op::OpBitcast:
    case Op::OpVectorShuffle:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert: return false;
    case Op::OpLoad:
      if (const auto storage = StorageClass{module.type_of(each[0])[0]};
          storage == StorageClass::Function || storage == StorageClass::Private) {
        return false;
      }
      break;
    default: break;
  }
  if (each.type == 0 || !module.is_used(each.result)) return false;
  return module[each.type].op >= Op::OpTypeBool && module[each.type].op <= Op::OpTypeVector;
}

std::vector<Id> list_possible_sites(const inspect::Module& module) {
  std::vector<Id> results;
  bool is_in_function = false;
  for (const Instruction& each : module.instructions()) {
    is_in_function |= each.op == Op::OpFunction;
    if (is_in_function && can_be_site(module, each)) results.push_back(each.result);
  }
  return results;
}

}  // namespace

bool Coverage::add(const Coverage& other) {
  const bool is_new = ((other.when_true & ~when_true) | (other.when_false & ~when_false)).any();
  when_true |= other.when_true;
  when_false |= other.when_false;
  return is_new;
}

std::size_t InfluenceWatch::count_sites(const inspect::Module& module) {
  return std::min<std::size_t>(list_possible_sites(module).size(), max_sites);
}

void InfluenceWatch::mute(const Sites& sites, std::span<std::uint32_t> report) {
  const auto words = report.subspan(report[report::influence_start] + muted * set_size, set_size);
  std::ranges::fill(words, 0);
  for (std::uint32_t site = 0; site < max_sites; ++site) {
    if (sites[site]) words[site / 32] |= 1U << site % 32;
  }
}

Coverage InfluenceWatch::read_coverage(std::span<const std::uint32_t> report) {
  const auto read = [&](Set set) {
    const auto words = report.subspan(report[report::influence_start] + set * set_size);
    Sites sites;
    for (std::uint32_t site = 0; site < max_sites; ++site) {
      sites[site] = (words[site / 32] >> site % 32 & 1) != 0;
    }
    return sites;
  };
  return {read(when_true), read(when_false)};
}

InfluenceWatch::InfluenceWatch(Editor& editor, Report& report)
    : editor_(editor), report_(report), uint_(editor.uint_type()) {
  const std::vector<Id> possible = list_possible_sites(editor.source);
  const std::size_t count = std::min<std::size_t>(possible.size(), max_sites);
  for (std::uint32_t site = 0; site < count; ++site) {
    sites_[possible[site * possible.size() / count]] = site;
    if (site % 32 != 0) continue;
    for (const Set set : {muted, when_true, when_false}) {
      variables_[set * set_size + site / 32] = editor.variable(StorageClass::Private, uint_);
    }
  }
}

Id InfluenceWatch::place_in_report(std::uint32_t word) {
  return editor_.value(Op::OpIAdd, uint_,
                       {report_.load_field(report::influence_start), editor_.uint(word)});
}

void InfluenceWatch::start() {
  for (const auto& [word, variable] : variables_) {
    const Id bits =
        word / set_size == muted ? report_.load(place_in_report(word)) : editor_.uint(0);
    editor_.statement(Op::OpStore, {variable, bits});
  }
}

void InfluenceWatch::finish() {
  for (const auto& [word, variable] : variables_) {
    if (word / set_size == muted) continue;
    report_.update(Op::OpAtomicOr, place_in_report(word),
                   editor_.value(Op::OpLoad, uint_, {variable}));
  }
}

void InfluenceWatch::note(Set set, std::uint32_t site, Id bit) {
  const Id variable = variables_.at(set * set_size + site / 32);
  const Id before = editor_.value(Op::OpLoad, uint_, {variable});
  editor_.statement(Op::OpStore, {variable, editor_.value(Op::OpBitwiseOr, uint_, {before, bit})});
}

void InfluenceWatch::emit(Instruction instruction) {
  const Id result = instruction.result;
  const Id type = instruction.type;
  const auto found = sites_.find(result);
  const Id computed = instruction.result = found != sites_.end() ? editor_.fresh() : result;
  editor_.code.push_back(std::move(instruction));
  if (found == sites_.end()) return;

  const std::uint32_t site = found->second;
  const Id bit = editor_.uint(1U << site % 32);
  const Id zero = editor_.uint(0);
  if (type == editor_.bool_type()) {
    note(when_true, site, editor_.value(Op::OpSelect, uint_, {computed, bit, zero}));
    note(when_false, site, editor_.value(Op::OpSelect, uint_, {computed, zero, bit}));
  } else {
    note(when_true, site, bit);
  }

  const Id word = editor_.value(Op::OpLoad, uint_, {variables_.at(muted * set_size + site / 32)});
  const Id is_set = editor_.value(Op::OpINotEqual, editor_.bool_type(),
                                  {editor_.value(Op::OpBitwiseAnd, uint_, {word, bit}), zero});
  const Id mask_type = editor_.bool_type(type);
  const Instruction& whole = editor_.source[type];
  const Id is_muted =
      whole.op == Op::OpTypeVector
          ? editor_.value(Op::OpCompositeConstruct, mask_type, Words(whole[1], is_set))
          : is_set;
  editor_.code.push_back(
      type == mask_type
          ? Instruction{Op::OpLogicalNotEqual, type, result, {is_muted, computed}}
          : Instruction{Op::OpSelect, type, result, {is_muted, editor_.filled(type, 0), computed}});
}

}  // namespace smelt::verify
