// One scan over the words that notes where everything is. Nothing is decoded until it is needed.
#pragma once

#include <optional>

#include "base/id.hpp"
#include "spirv/words/instruction.hpp"

namespace smelt::spirv {

/// What an id stands for, and so what its `Lowered::index` is.
enum class Meaning : std::uint8_t {
  none,  ///< Nothing yet.
  type,
  function,  ///< Into `Index::functions`.
  block,     ///< Into `Index::blocks`.
  glsl_instructions,
  ignored_instructions,
  printf_instructions,
  trinary_instructions,
  texel_pointer,  ///< Where its OpImageTexelPointer is.
  phi,            ///< The local that holds it.
  computed,       ///< A declaration that takes code. The reader keeps a list of them.
  local_value,    ///< A node of one function.
  global_value,   ///< A node that every function may use.
};

/// One word, so that it takes one comparison to tell that an id is a value in scope.
class Lowered {
 public:
  Lowered() = default;
  constexpr Lowered(Meaning meaning, std::uint32_t index = 0)
      : bits_(std::uint32_t(meaning) << index_bits | index) {}

  Meaning meaning() const { return Meaning(bits_ >> index_bits); }
  std::uint32_t index() const { return bits_ & ((1U << index_bits) - 1); }
  auto operator<=>(const Lowered&) const = default;

 private:
  static constexpr int index_bits = 28;
  std::uint32_t bits_;
};

struct Definition {
  Origin origin = no_origin;
  Origin name = no_origin;
  std::uint32_t first_annotation = no_index;
  Lowered lowered{};
};

/// A decoration or a member's name, in a list for each id.
struct Annotation {
  static constexpr std::uint32_t whole = no_index;
  static constexpr spv::Decoration member_name = spv::Decoration::Max;
  static constexpr spv::Decoration semantic{spv::Decoration::UserSemantic};

  spv::Decoration decoration;
  std::uint32_t member;
  /// The decoration's first operand, or where the instruction with the name or the semantic is.
  Word operand;
  std::uint32_t next;
};

struct DecorationSite {
  SpvId target;
  spv::Decoration decoration;
  Origin origin;
};

struct BlockSite {
  Origin label = no_origin;
  Origin merge = no_origin;
  Origin terminator = no_origin;
  bool has_phi = false;
};

struct FunctionSite {
  Origin origin;
  Origin end;
  /// Ranges of `Index::blocks` and `Index::calls`.
  std::uint32_t first_block;
  std::uint32_t end_block;
  std::uint32_t first_call;
  std::uint32_t end_call;
};

class Index {
 public:
  /// `module` is in the machine's byte order, and must outlive the index.
  explicit Index(Words module);

  Instruction at(Origin origin) const { return {words, origin}; }

  /// Blank for the results of instructions in functions, but for those with a name or a decoration.
  const Definition& find(SpvId id) const {
    const Lowered slot = slot_of(id);
    return definitions_[{slot.meaning() == Meaning::none ? slot.index() : 0}];
  }
  void define(SpvId id, Origin origin) {
    Definition& definition = entry(id, origin);
    if (definition.origin != no_origin && definition.origin != origin) [[unlikely]] {
      refuse_defined_twice(id, origin);
    }
    definition.origin = origin;
  }
  /// Defines the results in a function, which the scan skips.
  void define_results(const FunctionSite& function);

  Lowered lowered(SpvId id) const {
    const Lowered slot = slot_of(id);
    return slot.meaning() == Meaning::none ? definitions_[{slot.index()}].lowered : slot;
  }
  /// `id` is defined.
  void set_lowered(SpvId id, Lowered lowered) {
    definitions_[{slots_[{id}].index()}].lowered = lowered;
  }
  /// Does nothing and returns false unless this is the first that is heard of `id`.
  bool set_lowered_if_new(SpvId id, Lowered lowered) {
    const bool is_new = id != 0 && id < slots_.size() && slots_[{id}] == Lowered{};
    if (is_new) [[likely]] {
      slots_[{id}] = lowered;
    }
    return is_new;
  }
  [[noreturn]] static void refuse_defined_twice(SpvId id, Origin origin);

  Instruction definition_of(SpvId id, Origin blame) const {
    const Origin origin = find(id).origin;
    if (origin == no_origin) [[unlikely]] {
      refuse_undefined(id, blame);
    }
    return at(origin);
  }

  std::string_view name_of(SpvId id) const {
    const Origin name = find(id).name;
    return name == no_origin ? std::string_view() : at(name).last_string(2);
  }
  template <typename Visit>
  void for_each_annotation(SpvId id, Visit visit) const {
    for (std::uint32_t i = find(id).first_annotation; i != no_index; i = annotations_[{i}].next) {
      visit(annotations_[{i}]);
    }
  }
  /// The decoration's operand, or zero if it has none.
  std::optional<Word> decoration(SpvId id, spv::Decoration wanted) const {
    return find(id).first_annotation == no_index ? std::nullopt : search(id, wanted);
  }

  Words words;
  List<Origin> entry_points;
  List<Origin> execution_modes;
  Store<Origin> capabilities;
  /// They do no harm on what the entry point does not use.
  List<DecorationSite> unsupported_decorations;
  /// The operand of each FPFastMathMode.
  List<Word> fast_math_modes;
  /// The variables of buffers, images and samplers.
  Store<Origin> resources;
  List<FunctionSite> functions;
  List<BlockSite> blocks;
  List<Origin> calls;
  /// The constant that is decorated as the built-in, or zero.
  SpvId workgroup_size = 0;
  /// Instructions that may become nodes.
  std::uint32_t operation_count = 0;
  /// Of any one switch.
  std::uint32_t most_cases = 0;
  bool has_cooperative_matrices = false;
  bool has_64_bit_integers = false;
  bool has_no_contraction = false;
  /// Something is Coherent or Volatile.
  bool has_coherence = false;
  bool has_volatile = false;
  /// The first instruction that this build's SPIRV-Headers do not know.
  Origin first_unknown = no_origin;

 private:
  Lowered slot_of(SpvId id) const {
    if (id >= slots_.size()) [[unlikely]] {
      return {};
    }
    return slots_[{id}];
  }
  /// Valid until the next call. `blame` is the instruction that names `id`.
  Definition& entry(SpvId id, Origin blame) {
    if (id == 0 || id >= slots_.size()) [[unlikely]] {
      make_slot(id, blame);
    }
    Lowered& slot = slots_[{id}];
    if (slot == Lowered{} || slot.meaning() != Meaning::none) {
      slot = {Meaning::none, definitions_.add({.lowered = slot}).index};
    }
    return definitions_[{slot.index()}];
  }
  std::optional<Word> search(SpvId id, spv::Decoration wanted) const;
  [[noreturn]] static void refuse_undefined(SpvId id, Origin blame);
  void make_slot(SpvId id, Origin blame);
  Instruction checked_at(Origin origin) const;
  inline void scan_declaration(const Instruction& in);
  void scan_rare_declaration(const Instruction& in);
  Origin scan_function(Instruction start);
  inline void annotate(SpvId id, Annotation annotation, Origin blame);
  void note_rare_decoration(SpvId id, Annotation annotation, Origin origin);
  void copy_group(Instruction instruction, std::uint32_t words_per_target);

  std::uint32_t bound_ = 0;
  /// By id. Ids can be sparse, so this is the only table as long as the largest. A slot with no
  /// meaning has an index into `definitions_`, of which the first is blank.
  Store<Lowered> slots_;
  Store<Definition> definitions_;
  Store<Annotation> annotations_;
};

/// Debug information and the like.
bool is_ignored(const Index& index, const Instruction& instruction);

}  // namespace smelt::spirv
