// One scan over the words that notes where everything is. Nothing is decoded until it is needed.
#pragma once

#include <optional>

#include "base/id.hpp"
#include "spirv/instruction.hpp"

namespace smelt::spirv {

/// What `Definition::lowered` indexes.
enum class Meaning : std::uint8_t {
  none,  ///< Not lowered yet.
  type,
  value,
  phi,            ///< The local that holds it.
  texel_pointer,  ///< Where its OpImageTexelPointer is.
  block,
  function,
  glsl_instructions,
  ignored_instructions,
};

struct Definition {
  Origin origin = no_origin;
  Origin name = no_origin;
  std::uint32_t first_annotation = no_index;
  std::uint32_t lowered = no_index;
  /// The scope in which `lowered` holds: zero for all, else one function's serial number.
  std::uint32_t scope = 0;
  Meaning meaning = Meaning::none;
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

  /// Blank for an id that nothing has mentioned.
  const Definition& find(SpvId id) const {
    return definitions_[{id < slots_.size() ? slots_[{id}] : 0}];
  }
  /// Valid until the next call. `blame` is the instruction that names `id`.
  Definition& entry(SpvId id, Origin blame) {
    if (id == 0 || id >= slots_.size()) [[unlikely]] {
      make_slot(id, blame);
    }
    std::uint32_t& slot = slots_[{id}];
    if (slot == 0) {
      slot = definitions_.add({}).index;
    }
    return definitions_[{slot}];
  }
  /// Null if something has mentioned `id` before, or it has no slot yet.
  Definition* add_if_new(SpvId id) {
    if (id == 0 || id >= slots_.size() || slots_[{id}] != 0) {
      return nullptr;
    }
    slots_[{id}] = definitions_.size();
    return new (definitions_.extend(1)) Definition;
  }
  Definition& define(SpvId id, Origin origin) {
    Definition& definition = entry(id, origin);
    if (definition.origin != no_origin && definition.origin != origin) [[unlikely]] {
      fail(Cause::invalid, origin, "%", id, " is defined twice");
    }
    definition.origin = origin;
    return definition;
  }
  Instruction definition_of(SpvId id, Origin blame) const {
    const Origin origin = find(id).origin;
    if (origin == no_origin) [[unlikely]] {
      refuse_undefined(id, blame);
    }
    return at(origin);
  }

  std::string_view name_of(SpvId id) const {
    const Origin name = find(id).name;
    return name == no_origin ? std::string_view() : at(name).string(2);
  }
  template <typename Visit>
  void for_each_annotation(SpvId id, Visit visit) const {
    for (std::uint32_t i = find(id).first_annotation; i != no_index; i = annotations_[i].next) {
      visit(annotations_[i]);
    }
  }
  /// The decoration's operand, or zero if it has none.
  std::optional<Word> decoration(SpvId id, spv::Decoration wanted) const {
    return find(id).first_annotation == no_index ? std::nullopt : search(id, wanted);
  }

  Words words;
  List<Origin> entry_points;
  List<Origin> execution_modes;
  /// The variables of buffers, images and samplers.
  List<Origin> resources;
  List<FunctionSite> functions;
  List<BlockSite> blocks;
  List<Origin> calls;
  /// The constant that is decorated as the built-in, or zero.
  SpvId workgroup_size = 0;
  bool has_64_bit_integers = false;
  bool has_no_contraction = false;
  /// Something is Coherent or Volatile.
  bool has_coherence = false;
  /// The first instruction that this build's SPIRV-Headers do not know.
  Origin first_unknown = no_origin;

 private:
  std::optional<Word> search(SpvId id, spv::Decoration wanted) const;
  [[noreturn]] static void refuse_undefined(SpvId id, Origin blame);
  void make_slot(SpvId id, Origin blame);
  Instruction checked_at(Origin origin) const;
  inline void scan_declaration(const Instruction& instruction);
  Origin scan_function(Instruction start);
  inline void annotate(SpvId id, Annotation annotation, Origin blame);
  void copy_group(Instruction instruction, std::uint32_t words_per_target);

  std::uint32_t bound_ = 0;
  /// By id. Ids can be sparse, so this is the only table as long as the largest.
  Store<std::uint32_t> slots_;
  Store<Definition> definitions_;
  List<Annotation> annotations_;
};

}  // namespace smelt::spirv
