// The calls that read a type.
#include "spvc/compiler.hpp"

namespace smelt::spvc {
namespace {

template <typename Value, typename Field>
Value field_of(const TypeHandle* handle, Field Type::* field) {
  return handle != nullptr ? Value(handle->type.*field) : Value{};
}

Type::Image image_of(const TypeHandle* handle) {
  return field_of<Type::Image>(handle, &Type::image);
}

Type::Dimension dimension_at(const TypeHandle* handle, const char* call, Word index) {
  return ask<Type::Dimension>(handle, call, [&](const TypeHandle& held) {
    if (index >= held.type.dimensions.size()) {
      reject_argument("the type has no array dimension ", index);
    }
    return held.type.dimensions[index];
  });
}

}  // namespace

SPVC_CALL const TypeHandle* spvc_compiler_get_type_handle(Compiler* handle, SpvId id) {
  return ask<const TypeHandle*>(handle, __func__, [&](Compiler& compiler) {
    if (!compiler.types.contains(id)) {
      compiler.types[id] = {compiler.context, describe_type(compiler.binary(), id)};
    }
    return &compiler.types[id];
  });
}

SPVC_CALL SpvId spvc_type_get_base_type_id(const TypeHandle* type) {
  return field_of<SpvId>(type, &Type::base_id);
}

SPVC_CALL BaseType spvc_type_get_basetype(const TypeHandle* type) {
  return field_of<BaseType>(type, &Type::base);
}

SPVC_CALL Word spvc_type_get_bit_width(const TypeHandle* type) {
  return field_of<Word>(type, &Type::bits);
}

SPVC_CALL Word spvc_type_get_vector_size(const TypeHandle* type) {
  return field_of<Word>(type, &Type::vector_size);
}

SPVC_CALL Word spvc_type_get_columns(const TypeHandle* type) {
  return field_of<Word>(type, &Type::columns);
}

SPVC_CALL spv::StorageClass spvc_type_get_storage_class(const TypeHandle* type) {
  return field_of<spv::StorageClass>(type, &Type::storage);
}

SPVC_CALL Word spvc_type_get_num_array_dimensions(const TypeHandle* handle) {
  return handle != nullptr ? Word(handle->type.dimensions.size()) : 0;
}

SPVC_CALL Bool spvc_type_array_dimension_is_literal(const TypeHandle* type, Word index) {
  return dimension_at(type, __func__, index).is_literal;
}

SPVC_CALL Word spvc_type_get_array_dimension(const TypeHandle* type, Word index) {
  return dimension_at(type, __func__, index).value;
}

SPVC_CALL Word spvc_type_get_num_member_types(const TypeHandle* type) {
  return Word(field_of<Words>(type, &Type::members).size());
}

SPVC_CALL SpvId spvc_type_get_member_type(const TypeHandle* handle, Word index) {
  return ask<SpvId>(handle, __func__,
                    [&](const TypeHandle& held) { return member_type(held.type, index); });
}

SPVC_CALL SpvId spvc_type_get_image_sampled_type(const TypeHandle* type) {
  return image_of(type).sampled_type;
}

SPVC_CALL spv::Dim spvc_type_get_image_dimension(const TypeHandle* type) {
  return image_of(type).dimension;
}

SPVC_CALL Bool spvc_type_get_image_is_depth(const TypeHandle* type) {
  return image_of(type).is_depth;
}

SPVC_CALL Bool spvc_type_get_image_arrayed(const TypeHandle* type) {
  return image_of(type).is_arrayed;
}

SPVC_CALL Bool spvc_type_get_image_multisampled(const TypeHandle* type) {
  return image_of(type).is_multisampled;
}

SPVC_CALL Bool spvc_type_get_image_is_storage(const TypeHandle* type) {
  return image_of(type).sampled == 2;
}

SPVC_CALL spv::ImageFormat spvc_type_get_image_storage_format(const TypeHandle* type) {
  return image_of(type).format;
}

SPVC_CALL spv::AccessQualifier spvc_type_get_image_access_qualifier(const TypeHandle* type) {
  return image_of(type).access;
}

}  // namespace smelt::spvc
