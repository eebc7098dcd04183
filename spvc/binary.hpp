// The parts of a module that no call changes.
#pragma once

#include <vector>

#include "spirv/words/index.hpp"
#include "spvc/abi.hpp"

namespace smelt::spvc {

struct Variable {
  SpvId id;
  /// The pointer's type.
  SpvId type;
  spv::StorageClass storage;
  bool has_initializer;
};

class Binary {
 public:
  /// Copies the words, which may be in either byte order.
  explicit Binary(Words given);
  Binary(const Binary&) = delete;
  Binary& operator=(const Binary&) = delete;

  template <typename Visit>
  void for_each_instruction(Visit visit) const {
    for (Origin origin = spirv::header_words; origin < words.size();
         origin = index.at(origin).next()) {
      visit(index.at(origin));
    }
  }

  /// Takes those outside functions.
  template <typename Visit>
  void for_each_declaration(Visit visit) const {
    auto function = index.functions.begin();
    for (Origin origin = spirv::header_words; origin < words.size();
         origin = index.at(origin).next()) {
      if (function != index.functions.end() && origin == function->origin) {
        origin = function++->end;
      } else {
        visit(index.at(origin));
      }
    }
  }

  /// The instruction outside functions that defines the id, if there is one.
  std::optional<Instruction> find(SpvId id) const;
  /// Fails if the id is not that of a global variable.
  Variable variable(SpvId id) const;

  Word id_bound() const { return words[3]; }
  /// From SPIR-V 1.4, an entry point lists its resources as well as its inputs and outputs.
  bool lists_all_globals() const { return words[1] >= 0x10400; }

  const std::vector<Word> words;
  const spirv::Index index;
  /// Those outside functions, in the order of their declarations.
  std::vector<Variable> variables;
  std::vector<spv::Capability> capabilities;
  std::vector<const char*> extensions;
  spv::SourceLanguage language = spv::SourceLanguage::Unknown;
};

/// A string as an operand.
std::vector<Word> encode_string(std::string_view text);

}  // namespace smelt::spvc
