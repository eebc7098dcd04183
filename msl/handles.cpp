#include "msl/handles.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

using nir::Dimension;
using nir::Node;
using nir::Op;
using nir::TypeKind;

bool is_combined(const nir::Module& module, TypeId handle) {
  return has_half(module, handle, Half::texture) && has_half(module, handle, Half::sampler);
}

void spell_texture(Context& cx, const nir::Type& type, std::uint8_t use, Text& out) {
  constexpr std::string_view dimensions[] = {"1d", "2d", "3d", "cube", "_buffer", "2d"};
  const nir::TextureType texture = type.texture;
  if (texture.dimension == Dimension::buffer) {
    cx.versions.require(msl_2_1, "texel buffers", type.origin);
  } else if (texture.is_multisampled && texture.is_arrayed) {
    cx.versions.require(msl_2_1, "arrays of multisampled layers", type.origin);
  }
  out << ((use & is_compared) != 0 ? "depth" : "texture")
      << dimensions[std::size_t(texture.dimension)] << (texture.is_multisampled ? "_ms" : "")
      << (texture.is_arrayed ? "_array<" : "<");
  cx.types.spell(type.element, out);
  if (texture.is_storage) {
    out << ((use & is_written) == 0 ? ", access::read"
            : (use & is_read) == 0  ? ", access::write"
                                    : ", access::read_write");
  }
  if ((as_spelled(use) & is_coherent) != 0) {
    cx.versions.require(device_coherence, "coherent images", type.origin);
    out << ", memory_coherence_device";
  }
  out << '>';
}

template <typename Print>
void for_each_half(Context& cx, ValueId handle, Print print) {
  std::string_view separator;
  for (const Half half : {Half::texture, Half::sampler}) {
    if (has_half(cx.module, cx.module[handle].type, half)) {
      cx.out << std::exchange(separator, ", ");
      print(half);
    }
  }
}

}  // namespace

bool has_half(const nir::Module& module, TypeId handle, Half half) {
  const nir::Type& type = module[module.innermost(handle)];
  if (type.kind == TypeKind::sampled_texture) {
    return half == Half::texture || module[type.element].texture.dimension != Dimension::buffer;
  }
  return type.kind == (half == Half::texture ? TypeKind::texture : TypeKind::sampler);
}

void spell_handle_type(Context& cx, ValueId variable, Half half, Text& out) {
  const TypeId id = cx.module[variable].type;
  const nir::Type& type = cx.module[id];
  if (type.depth > 1 || type.kind == TypeKind::runtime_array) {
    fail(Cause::unsupported, cx.module[variable].origin,
         "an array of images or samplers needs one dimension and a size; give it those");
  }
  if (type.kind == TypeKind::array) {
    cx.versions.require(msl_2_0, "arrays of textures and samplers", type.origin);
    out << "array<";
  }
  if (half == Half::texture) {
    spell_texture(cx, *texture_within(cx.module, id), cx.usage.texture_use(variable), out);
  } else {
    out << "sampler";
  }
  // Slots are counted with any specialization constant at its default, so the size must be too.
  if (type.kind == TypeKind::array) {
    out << ", " << type.count << '>';
  }
}

Name name_of_half(Context& cx, ValueId variable, Half half) {
  const Node& node = cx.module[variable];
  if (half == Half::texture || !is_combined(cx.module, node.type)) {
    return cx.names.of(variable);
  }
  return node.op == Op::global
             ? cx.provisions[node.literal].sampler
             : std::ranges::find(cx.parameter_samplers, variable, &std::pair<ValueId, Name>::first)
                   ->second;
}

void name_handle(Context& cx, ValueId variable, const Wish& wish, Scope scope) {
  const Node& node = cx.module[variable];
  const Name name = cx.names.of(variable) = cx.names.claim(wish, scope);
  if (!is_combined(cx.module, node.type)) {
    return;
  }
  const Name sampler = cx.names.claim_beside(name, "Smplr", scope);
  if (node.op == Op::global) {
    cx.provisions[node.literal].sampler = sampler;
  } else {
    cx.parameter_samplers.emplace_back(variable, sampler);
  }
}

void print_half(Context& cx, ValueId handle, Half half) {
  const Node& node = cx.module[handle];
  if (node.op == Op::global || node.op == Op::parameter) {
    cx.out << cx.names[name_of_half(cx, handle, half)];
    return;
  }
  const bool takes_second = node.op == Op::combine && half == Half::sampler;
  print_half(cx, cx.module.operand(node, takes_second ? 1 : 0), half);
  if (node.op == Op::index) {
    cx.out << '[';
    print_index(cx, cx.module.operand(node, 1));
    cx.out << ']';
  }
}

void print_handle_arguments(Context& cx, ValueId handle) {
  for_each_half(cx, handle, [&](Half half) { print_half(cx, handle, half); });
}

void print_handle_parameters(Context& cx, ValueId variable) {
  const bool is_array = cx.module[cx.module[variable].type].kind == TypeKind::array;
  for_each_half(cx, variable, [&](Half half) {
    cx.out << (is_array ? "thread const " : "");
    spell_handle_type(cx, variable, half, cx.out);
    cx.out << (is_array ? "& " : " ") << cx.names[name_of_half(cx, variable, half)];
  });
}

}  // namespace smelt::msl
