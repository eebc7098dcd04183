// A type as SPIRV-Cross shows it: an array or a pointer has all the facts of what it leads to.
#pragma once

#include "spvc/binary.hpp"
#include "spvc/context.hpp"

namespace smelt::spvc {

struct Type {
  struct Dimension {
    /// The length, zero for an unsized array, or else the id of a specialization constant.
    Word value;
    bool is_literal;
  };

  struct Image {
    SpvId sampled_type = 0;
    spv::Dim dimension{};
    bool is_depth = false;
    bool is_arrayed = false;
    bool is_multisampled = false;
    /// 1 for an image that is sampled, and 2 for a storage image.
    Word sampled = 0;
    spv::ImageFormat format{};
    spv::AccessQualifier access{};
  };

  /// The type that is left without the arrays and pointers.
  SpvId base_id = 0;
  BaseType base = BaseType::unknown;
  Word bits = 0;
  Word vector_size = 1;
  Word columns = 1;
  /// The innermost is first.
  std::vector<Dimension> dimensions{};
  Words members{};
  /// Of the outermost pointer.
  spv::StorageClass storage = spv::StorageClass::Generic;
  /// It is itself a pointer, rather than an array of them.
  bool is_pointer = false;
  Image image{};
};

struct TypeHandle {
  Context* context;
  Type type;
};

/// Fails if the id is not that of a type.
Type describe_type(const Binary& binary, SpvId id);

/// Fails if there is no such member.
SpvId member_type(const Type& structure, Word index);

/// The type that a pointer or an array leads to.
SpvId element_of(const Binary& binary, SpvId type);

}  // namespace smelt::spvc
