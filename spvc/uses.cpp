#include "spvc/uses.hpp"

#include <unordered_map>

#include "spirv/words/grammar.hpp"
#include "spvc/types.hpp"

namespace smelt::spvc {
namespace {

using spv::Op;

class UseFinder {
 public:
  explicit UseFinder(const Binary& binary) : binary_(binary), index_(binary.index) {}

  Uses run(SpvId entry_function) && {
    std::vector<bool> is_seen(index_.functions.size());
    // Each function on the path has the callees that are yet to be taken.
    std::vector<std::pair<Word, std::vector<Word>>> path;
    const auto enter = [&](Word function) {
      if (!is_seen[function]) {
        is_seen[function] = true;
        path.emplace_back(function, scan(index_.functions[function]));
      }
    };
    enter(index_.lowered(entry_function).index());
    while (!path.empty()) {
      if (auto& [function, callees] = path.back(); callees.empty()) {
        uses_.functions.push_back(function);
        path.pop_back();
      } else {
        const Word callee = callees.back();
        callees.pop_back();
        enter(callee);
      }
    }
    if (has_untraced_atomics_) {
      uses_.atomic_images.insert(passed_.begin(), passed_.end());
    }
    return std::move(uses_);
  }

 private:
  /// A pointer to a variable, or to an element if that is an array.
  struct Pointer {
    SpvId variable;
    /// How many more indices lead to the block or the image.
    std::size_t array_depth;
  };

  /// Returns the functions that it calls.
  std::vector<Word> scan(const spirv::FunctionSite& function) {
    std::vector<Word> callees;
    for (Instruction in = index_.at(function.origin); in.origin() < function.end;
         in = index_.at(in.next())) {
      if (spirv::is_ignored(index_, in)) {
        continue;
      }
      spirv::for_each_operand(in, [&](spirv::OperandKind kind, Word word) {
        if (kind != spirv::OperandKind::id) {
          return;
        }
        if (const spirv::Lowered known = index_.lowered(in[word]);
            known.meaning() == spirv::Meaning::function) {
          callees.push_back(known.index());
        } else if (const std::optional<Pointer> pointer = pointer_of(in[word])) {
          use(in, *pointer);
        }
      });
      has_untraced_atomics_ |= in.op() == Op::OpImageTexelPointer && !pointer_of(in[3]);
    }
    return callees;
  }

  std::optional<Pointer> pointer_of(SpvId id) {
    if (const auto known = pointers_.find(id); known != pointers_.end()) {
      return known->second;
    }
    const std::optional<Instruction> global = binary_.find(id);
    if (!global || global->op() != Op::OpVariable) {
      return std::nullopt;
    }
    uses_.variables.insert(id);
    return pointers_[id] = {id, describe_type(binary_, (*global)[1]).dimensions.size()};
  }

  void use(const Instruction& in, Pointer pointer) {
    if (in.op() == Op::OpAccessChain || in.op() == Op::OpInBoundsAccessChain ||
        in.op() == Op::OpCopyObject) {
      const Words indices = in.from(4);
      if (indices.size() <= pointer.array_depth) {
        pointers_[in[2]] = {pointer.variable, pointer.array_depth - indices.size()};
        return;
      }
      if (const std::optional<Instruction> member = binary_.find(indices[pointer.array_depth]);
          member && member->op() == Op::OpConstant) {
        uses_.members.emplace(pointer.variable, (*member)[3]);
        return;
      }
    } else if (in.op() == Op::OpArrayLength) {
      uses_.members.emplace(pointer.variable, in[4]);
      return;
    } else if (in.op() == Op::OpImageTexelPointer) {
      uses_.atomic_images.insert(pointer.variable);
    } else if (in.op() == Op::OpFunctionCall) {
      passed_.insert(pointer.variable);
    }
    uses_.wholes.insert(pointer.variable);
  }

  const Binary& binary_;
  const spirv::Index& index_;
  Uses uses_;
  std::unordered_map<SpvId, Pointer> pointers_;
  /// The variables that are arguments of calls, and whether a parameter has atomics.
  std::set<SpvId> passed_;
  bool has_untraced_atomics_ = false;
};

}  // namespace

Uses find_uses(const Binary& binary, SpvId entry_function) {
  return UseFinder(binary).run(entry_function);
}

}  // namespace smelt::spvc
