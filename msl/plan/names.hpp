// Turns a shader's names, which may be any bytes, into distinct MSL identifiers.
#pragma once

#include "base/text.hpp"
#include "msl/plan/reserved.hpp"
#include "nir/module.hpp"

namespace smelt::msl {

using nir::TypeId;
using nir::ValueId;

/// A piece of the text that `Names` keeps. It is false if it is empty.
struct Name {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  explicit operator bool() const { return size != 0; }
};

/// Where a name is seen, and so which others it must differ from.
enum class Scope : std::uint8_t {
  member,   ///< In the structure begun last.
  local,    ///< In the function begun last.
  global,   ///< In any function, as a parameter or a variable.
  program,  ///< At program scope.
  type,
};

/// What to call something: the shader's name for it, or else `stem`, followed by any `number`.
struct NameHint {
  std::string_view given{};
  std::string_view stem{};
  std::uint32_t number = no_index;
};

class Names {
 public:
  explicit Names(const nir::Module& module);

  /// The view lasts until the next name is made.
  PaddedView operator[](Name name) const { return pool_.view(name.offset, name.size); }
  /// A node that has a name is printed by it.
  Name& of(ValueId id) { return by_node_[id]; }
  Name of(ValueId id) const { return by_node_[id]; }

  Name claim(const NameHint& hint, Scope scope);
  /// A name that goes with another, such as a texture's sampler.
  Name claim_beside(Name other, std::string_view suffix, Scope scope);
  /// `_1`, `_2` and so on in each function, or else the id that the module lists for `origin`. No
  /// claimed name looks like these.
  Name temporary(Origin origin = no_origin);
  /// For a variable with no name: that of its type, starting in lower case.
  Name claim_after_type(std::string_view type_name, const NameHint& fallback);
  Name keep(std::string_view spelling);
  /// Keeps `prefix` and `name` as one spelling, such as `in.color`.
  Name prefixed(std::string_view prefix, Name name);
  /// Names the members of `structure` together, on first use.
  Name member(TypeId structure, std::uint32_t index);

  void begin_function();
  void begin_structure() { ++structure_; }

 private:
  struct Entry {
    Name name{};
    std::uint32_t hash = 0;
    /// The latest function and structure that have it, or zero.
    std::uint32_t function = 0;
    std::uint32_t structure = 0;
    /// The last number that told a repeat of this name from it, and in which function.
    std::uint32_t repeats = 0;
    std::uint32_t repeated_in = 0;
    bool is_in_every_function = false;
    bool is_type = false;
  };

  /// Returns whether anything of the name was usable.
  bool append_identifier(std::string_view given);
  /// Of the text from `start` to the pool's end. Returns where it starts then.
  std::uint32_t without_reserved_prefix(std::uint32_t start, Scope scope);
  void append_copy(Name name);
  /// Makes the text from `start` to the pool's end unique.
  Name settle(std::uint32_t start, Scope scope);
  Name number_repeat(Name wanted, std::uint32_t hash, Scope scope);
  Name since(std::uint32_t start) const;
  Id<Entry>& slot_for(Name name, std::uint32_t hash);
  void add_slots();
  Entry& entry_for(Name name, std::uint32_t hash);
  bool take(Entry& entry, Scope scope) const;

  const nir::Module& module_;
  Text pool_;
  Store<Name, nir::Node> by_node_;
  List<Name> by_member_;
  Store<Entry> entries_;
  /// An open hash table of those, whose size is a power of two.
  List<Id<Entry>> slots_;
  std::uint32_t function_ = 1;
  std::uint32_t structure_ = 1;
  std::uint32_t temporaries_ = 0;
};

}  // namespace smelt::msl
