#include "tools/check/reduce/cuts.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <spirv-tools/optimizer.hpp>

#include "tools/check/reduce/listing.hpp"
#include "tools/support/child.hpp"

namespace smelt::reduce {
namespace {

using spv::Op;

class Cutter {
 public:
  Cutter(const exec::Words& module, Cut cut) : listing_(module), cut_(cut) {
    for (Entry& entry : listing_.entries) {
      if (entry.result != 0) definitions_[entry.result] = &entry;
    }
    Place place;
    for (Entry& entry : std::span(code(), listing_.entries.end())) {
      place = entry.result != 0 ? Place{entry.result, 0} : Place{place.first, place.second + 1};
      if (!applies_to(entry)) continue;
      places_.push_back(place);
      entries_at_[place] = &entry;
    }
  }

  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

  exec::Words apply(std::span<const Place> places) && {
    for (const Place& place : places) cut_at(*entries_at_.at(place));
    for (Entry& entry : std::span(code(), listing_.entries.end())) {
      for (const std::size_t at : entry.id_positions) {
        std::uint32_t& id = entry.operands[at];
        while (replacements_.contains(id)) id = replacements_[id];
      }
    }
    listing_.entries.insert(code(), constants_.begin(), constants_.end());
    return listing_.to_module();
  }

 private:
  std::vector<Entry>::iterator code() {
    return std::ranges::find(listing_.entries, Op::OpFunction, &Entry::op);
  }

  [[nodiscard]] Op kind_of(std::uint32_t type) const {
    return type == 0 ? Op::OpNop : definitions_.at(type)->op;
  }

  [[nodiscard]] bool is_value(const Entry& entry) const {
    constexpr std::array kinds = {Op::OpTypeBool,   Op::OpTypeInt,    Op::OpTypeFloat,
                                  Op::OpTypeVector, Op::OpTypeMatrix, Op::OpTypeStruct};
    return entry.op != Op::OpFunction && std::ranges::count(kinds, kind_of(entry.type)) != 0;
  }

  [[nodiscard]] bool is_effect(const Entry& entry) const {
    constexpr std::array effects = {Op::OpStore,          Op::OpCopyMemory,    Op::OpImageWrite,
                                    Op::OpControlBarrier, Op::OpMemoryBarrier, Op::OpAtomicStore};
    return entry.op == Op::OpFunctionCall ? kind_of(entry.type) == Op::OpTypeVoid
                                          : std::ranges::count(effects, entry.op) != 0;
  }

  /// A phi's operands need not dominate its uses, so it offers none.
  [[nodiscard]] std::optional<std::uint32_t> chosen_operand(const Entry& entry) const {
    std::optional<std::uint32_t> chosen;
    for (const std::size_t at : entry.id_positions) {
      const Entry& operand = *definitions_.at(entry.operands[at]);
      if (entry.op == Op::OpPhi || operand.type != entry.type || !is_value(operand)) continue;
      if (!chosen || cut_ == Cut::value_to_last_operand) chosen = operand.result;
    }
    return chosen;
  }

  [[nodiscard]] bool applies_to(const Entry& entry) const {
    switch (cut_) {
      case Cut::effect: return is_effect(entry);
      case Cut::branch_to_false:
      case Cut::branch_to_true:
        return entry.op == Op::OpBranchConditional || entry.op == Op::OpSwitch;
      case Cut::value_to_zero: return is_value(entry);
      default: return is_value(entry) && chosen_operand(entry);
    }
  }

  /// One that the module has is taken again, so that equal cuts give equal modules.
  std::uint32_t constant(Op op, std::uint32_t type, const exec::Words& bits = {}) {
    for (const std::vector<Entry>* entries : {&listing_.entries, &constants_}) {
      for (const Entry& entry : *entries) {
        if (entry.op == op && entry.type == type && entry.operands == bits) return entry.result;
      }
    }
    return constants_.emplace_back(Entry{op, type, listing_.new_id(), bits}).result;
  }

  /// A switch goes to its default for false, and to its first case for true.
  void fix_branch(Entry& branch, bool is_true) {
    const std::uint32_t type = definitions_.at(branch.operands[0])->type;
    if (branch.op == Op::OpBranchConditional) {
      branch.operands[0] = constant(is_true ? Op::OpConstantTrue : Op::OpConstantFalse, type);
      return;
    }
    exec::Words bits(definitions_.at(type)->operands[0] > 32 ? 2 : 1, 0x7f);
    if (is_true && branch.operands.size() > 2)
      std::copy_n(&branch.operands[2], bits.size(), bits.begin());
    branch.operands[0] = constant(Op::OpConstant, type, bits);
  }

  void cut_at(Entry& entry) {
    if (cut_ == Cut::effect) {
      entry.op = Op::OpNop;
    } else if (cut_ == Cut::branch_to_false || cut_ == Cut::branch_to_true) {
      fix_branch(entry, cut_ == Cut::branch_to_true);
    } else if (cut_ == Cut::value_to_zero) {
      replacements_[entry.result] = constant(Op::OpConstantNull, entry.type);
    } else if (const auto operand = chosen_operand(entry)) {
      replacements_[entry.result] = *operand;
    }
  }

  Listing listing_;
  Cut cut_;
  std::map<std::uint32_t, const Entry*> definitions_;
  std::vector<Place> places_;
  std::map<Place, Entry*> entries_at_;
  /// What the cuts add, and the values whose uses they change.
  std::vector<Entry> constants_;
  std::map<std::uint32_t, std::uint32_t> replacements_;
};

}  // namespace

std::vector<Place> list_places(const exec::Words& module, Cut cut) {
  return Cutter(module, cut).places();
}

exec::Words apply_cut(const exec::Words& module, Cut cut, std::span<const Place> places) {
  return without_dead_code(Cutter(module, cut).apply(places));
}

// Shaders that are worth reducing are those that may crash an optimizer, so it runs in a child.
exec::Words without_dead_code(const exec::Words& module, Locals locals) {
  const auto optimize = [&] {
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
    if (locals == Locals::promoted) {
      optimizer.RegisterPass(spvtools::CreateInlineExhaustivePass())
          .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
          .RegisterPass(spvtools::CreateLocalAccessChainConvertPass())
          .RegisterPass(spvtools::CreateSSARewritePass());
    }
    optimizer.RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateAggressiveDCEPass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
        .RegisterPass(spvtools::CreateBlockMergePass());
    spvtools::ValidatorOptions options;
    options.SetSkipBlockLayout(true);
    exec::Words result;
    if (!optimizer.Run(module.data(), module.size(), &result, options, false)) return std::string();
    const exec::Bytes bytes = exec::to_bytes(result);
    return std::string(bytes.begin(), bytes.end());
  };
  const support::Child child = support::run_in_child(optimize, std::chrono::seconds(10));
  if (!child.succeeded() || child.result.empty()) return module;
  return exec::to_words(exec::Bytes(child.result.begin(), child.result.end()));
}

}  // namespace smelt::reduce
