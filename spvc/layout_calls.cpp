// The calls that give the sizes, offsets and strides in a block, as its decorations declare them.
#include "base/limits.hpp"
#include "spirv/words/names.hpp"
#include "spvc/compiler.hpp"
#include "spvc/constants.hpp"

namespace smelt::spvc {
namespace {

class Layout {
 public:
  explicit Layout(const Module& module) : module_(module) {}

  Word offset(const Type& structure, Word member) const {
    return of_member(structure, member, spv::Decoration::Offset);
  }
  Word matrix_stride(const Type& structure, Word member) const {
    return of_member(structure, member, spv::Decoration::MatrixStride);
  }
  Word array_stride(const Type& structure, Word member) const {
    return needed(member_type(structure, member), spv::Decoration::ArrayStride);
  }

  /// To the end of the member that lies last, with no element in an unsized array.
  std::size_t size(const Type& structure, Word depth = 0) const {
    if (structure.members.empty()) {
      reject_argument("the type %", structure.base_id, " has no members");
    }
    if (depth > limits::definition_depth) {
      fail(Cause::limit, no_origin, "structs are nested more than ", limits::definition_depth,
           " deep");
    }
    Word last = 0;
    for (Word member = 1; member < structure.members.size(); ++member) {
      last = offset(structure, member) > offset(structure, last) ? member : last;
    }
    return offset(structure, last) + member_size(structure, last, depth);
  }

  std::size_t size_with_elements(const Type& structure, std::size_t elements) const {
    const std::size_t fixed = size(structure);
    const auto last = Word(structure.members.size() - 1);
    const Type type = describe_type(*module_.binary, structure.members[last]);
    const bool is_unsized =
        !type.is_pointer && !type.dimensions.empty() && type.dimensions.back().value == 0;
    return fixed + (is_unsized ? elements * array_stride(structure, last) : 0);
  }

  std::size_t member_size(const Type& structure, Word member, Word depth = 0) const {
    const Type type = describe_type(*module_.binary, member_type(structure, member));
    if (type.is_pointer) {
      return sizeof(std::uint64_t);
    }
    if (!type.dimensions.empty()) {
      const auto [length, is_literal] = type.dimensions.back();
      return std::size_t{array_stride(structure, member)} *
             (is_literal ? length : Word(evaluate(module_, length)));
    }
    if (type.base == BaseType::structure) {
      return size(type, depth + 1);
    }
    if (type.bits < 8) {
      reject_argument("member ", member, " of %", structure.base_id, " has no size in a buffer");
    }
    if (type.columns == 1) {
      return std::size_t{type.vector_size} * (type.bits / 8);
    }
    const bool is_row_major =
        module_.annotations.has({structure.base_id, member}, spv::Decoration::RowMajor);
    return std::size_t{matrix_stride(structure, member)} *
           (is_row_major ? type.vector_size : type.columns);
  }

  /// A member's range includes the padding up to the next.
  BufferRange range(const Type& structure, Word member) const {
    const Word start = offset(structure, member);
    const Word next = member + 1 < structure.members.size() ? offset(structure, member + 1) : 0;
    return {member, start, next > start ? next - start : member_size(structure, member)};
  }

 private:
  Word of_member(const Type& structure, Word member, spv::Decoration decoration) const {
    member_type(structure, member);
    return needed({structure.base_id, member}, decoration);
  }

  Word needed(Target target, spv::Decoration decoration) const {
    const std::optional<Word> value = module_.annotations.operand(target, decoration);
    if (!value) {
      reject_argument(target.member ? "that member of %" : "%", target.id, " has no ",
                      spirv::name_of(decoration));
    }
    return *value;
  }

  const Module& module_;
};

template <typename Value, typename Measure>
Status measure(Compiler* handle, const char* call, const TypeHandle* structure, Value* result,
               Measure how) {
  return run(handle, call, [&](Compiler& compiler) {
    required(result) = how(Layout(compiler.module), required(structure).type);
  });
}

}  // namespace

SPVC_CALL Status spvc_compiler_get_declared_struct_size(Compiler* compiler,
                                                        const TypeHandle* structure,
                                                        std::size_t* size) {
  return measure(compiler, __func__, structure, size,
                 [](Layout layout, const Type& type) { return layout.size(type); });
}

SPVC_CALL Status spvc_compiler_get_declared_struct_size_runtime_array(Compiler* compiler,
                                                                      const TypeHandle* structure,
                                                                      std::size_t elements,
                                                                      std::size_t* size) {
  return measure(compiler, __func__, structure, size, [&](Layout layout, const Type& type) {
    return layout.size_with_elements(type, elements);
  });
}

SPVC_CALL Status spvc_compiler_get_declared_struct_member_size(Compiler* compiler,
                                                               const TypeHandle* structure,
                                                               Word member, std::size_t* size) {
  return measure(compiler, __func__, structure, size,
                 [&](Layout layout, const Type& type) { return layout.member_size(type, member); });
}

SPVC_CALL Status spvc_compiler_type_struct_member_offset(Compiler* compiler,
                                                         const TypeHandle* structure, Word member,
                                                         Word* offset) {
  return measure(compiler, __func__, structure, offset,
                 [&](Layout layout, const Type& type) { return layout.offset(type, member); });
}

SPVC_CALL Status spvc_compiler_type_struct_member_array_stride(Compiler* compiler,
                                                               const TypeHandle* structure,
                                                               Word member, Word* stride) {
  return measure(compiler, __func__, structure, stride, [&](Layout layout, const Type& type) {
    return layout.array_stride(type, member);
  });
}

SPVC_CALL Status spvc_compiler_type_struct_member_matrix_stride(Compiler* compiler,
                                                                const TypeHandle* structure,
                                                                Word member, Word* stride) {
  return measure(compiler, __func__, structure, stride, [&](Layout layout, const Type& type) {
    return layout.matrix_stride(type, member);
  });
}

SPVC_CALL Status spvc_compiler_get_active_buffer_ranges(Compiler* handle, SpvId id,
                                                        const BufferRange** list,
                                                        std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    const Type block = describe_type(compiler.binary(), compiler.binary().variable(id).type);
    std::vector<BufferRange> ranges;
    for (Word member = 0; member < block.members.size(); ++member) {
      if (compiler.uses().has_member(id, member)) {
        ranges.push_back(Layout(compiler.module).range(block, member));
      }
    }
    hand_out(*compiler.context, std::move(ranges), list, count);
  });
}

}  // namespace smelt::spvc
