#include "nir/composites.hpp"

#include <algorithm>

namespace smelt::nir {
namespace {

enum class Through : std::uint8_t { swizzles, constructors_too };

[[gnu::always_inline]] inline Lane trace(const Module& module, Lane lane, Through through) {
  while (true) {
    const Node& node = module[lane.source];
    if (node.name != 0 && !node.has(is_constant)) {
      return lane;
    }
    if (node.op == Op::swizzle) {
      lane = {node.first(), node.literal >> (2 * lane.index) & 3U};
    } else if (node.op == Op::construct &&
               (through == Through::constructors_too || node.has(is_constant))) {
      lane.index = node.operand_count == 1 ? 0 : lane.index;
      for (const ValueId part : module.operands_of(node)) {
        lane.source = part;
        if (lane.index < lanes_of(module[part].type)) {
          break;
        }
        lane.index -= lanes_of(module[part].type);
      }
    } else {
      return lane;
    }
  }
}

bool is_same_value(const Module& module, ValueId a, ValueId b) {
  return a == b ||
         (module[a].op == Op::constant && module[b].op == Op::constant &&
          module[a].type == module[b].type && constant_bits(module[a]) == constant_bits(module[b]));
}

ValueId emit_construct(Builder& builder, TypeId type, std::span<const ValueId> parts) {
  if (std::ranges::all_of(parts, [&](ValueId id) { return builder.module[id].has(is_constant); })) {
    return builder.add_leaf({.op = Op::construct, .flags = is_constant, .type = type}, parts);
  }
  // Callers have checked a vector's parts.
  return is_vector(type) && parts.size() > 1
             ? builder.append({.op = Op::construct, .type = type}, parts)
             : builder.emit(Op::construct, type, parts);
}

/// Lanes that all come from one vector.
[[gnu::always_inline]] inline ValueId swizzle(Builder& builder, std::span<const Lane> lanes) {
  const ValueId source = lanes.front().source;
  const auto count = static_cast<std::uint32_t>(lanes.size());
  std::uint32_t pattern = 0;
  bool is_identity = count == lanes_of(builder.type_of(source));
  for (std::uint32_t i = 0; i < count; ++i) {
    pattern |= lanes[i].index << (2 * i);
    is_identity &= lanes[i].index == i;
  }
  return is_identity ? source
                     : builder.append({.op = Op::swizzle,
                                       .type = with_lanes(builder.type_of(source), count),
                                       .literal = pattern},
                                      {&source, 1});
}

ValueId gather(Builder& builder, std::span<const Lane> given, Through through) {
  const Module& module = builder.module;
  Lane lanes[4];
  const std::size_t count = given.size();
  bool is_splat = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Node& source = module[given[i].source];
    builder.require(is_numeric(source.type) && !source.is_place() &&
                    given[i].index < lanes_of(source.type) &&
                    scalar_of(source.type) == scalar_of(module[given[0].source].type));
    lanes[i] = trace(module, given[i], through);
    is_splat &= is_scalar(module[lanes[i].source].type) &&
                is_same_value(module, lanes[i].source, lanes[0].source);
  }
  const TypeId type = with_lanes(module[lanes[0].source].type, static_cast<std::uint32_t>(count));
  if (is_splat) {
    return splat(builder, type, lanes[0].source);
  }
  ValueId parts[4];
  std::size_t part_count = 0;
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    end = first + 1;
    while (end < count && lanes[end].source == lanes[first].source &&
           is_vector(module[lanes[first].source].type)) {
      ++end;
    }
    parts[part_count++] = swizzle(builder, std::span(lanes + first, end - first));
  }
  return part_count == 1 ? parts[0] : emit_construct(builder, type, std::span(parts, part_count));
}

/// Whether the parts are a vector's scalars, with nothing to merge among them.
bool is_plain_list(const Module& module, TypeId vector, std::span<const ValueId> parts) {
  const auto is_plain = [&](ValueId id) {
    const Node& part = module[id];
    return part.type == with_lanes(vector, 1) && part.op != Op::swizzle && !part.is_place();
  };
  return is_vector(vector) && parts.size() == lanes_of(vector) &&
         std::ranges::all_of(parts, is_plain) &&
         !is_same_value(module, parts.front(), parts.back());
}

/// Nothing can change between loading all of this and loading a part of it later.
bool is_load_of_fixed_memory(const Module& module, const Node& node) {
  if (node.op != Op::load || node.name != 0) {
    return false;
  }
  const Space space = module[node.first()].space;
  return space == Space::uniform || space == Space::input || space == Space::handle;
}

}  // namespace

ValueId gather_lanes(Builder& builder, std::span<const Lane> lanes) {
  return gather(builder, lanes, Through::constructors_too);
}

ValueId slice(Builder& builder, ValueId value, std::uint32_t first, std::uint32_t count) {
  const TypeId type = builder.type_of(value);
  if (first == 0 && is_numeric(type) && count == lanes_of(type)) {
    return value;
  }
  const Lane lanes[] = {{value, first}, {value, first + 1}, {value, first + 2}, {value, first + 3}};
  return gather_lanes(builder, std::span(lanes, count));
}

ValueId splat(Builder& builder, TypeId type, ValueId scalar) {
  return builder.type_of(scalar) == type ? scalar : emit_construct(builder, type, {&scalar, 1});
}

ValueId construct(Builder& builder, TypeId type, std::span<const ValueId> parts) {
  if (!is_numeric(type)) {
    return emit_construct(builder, type, parts);
  }
  if (is_plain_list(builder.module, type, parts)) {
    return emit_construct(builder, type, parts);
  }
  Lane lanes[4];
  std::uint32_t count = 0;
  for (const ValueId part : parts) {
    const TypeId part_type = builder.type_of(part);
    builder.require(is_numeric(part_type) && scalar_of(part_type) == scalar_of(type) &&
                    count + lanes_of(part_type) <= lanes_of(type));
    for (std::uint32_t lane = 0; lane < lanes_of(part_type); ++lane) {
      lanes[count++] = {part, lane};
    }
  }
  builder.require(count == lanes_of(type));
  return gather(builder, std::span(lanes, count), Through::swizzles);
}

ValueId extract_lane(Builder& builder, ValueId vector, std::uint32_t index) {
  const Module& module = builder.module;
  builder.require(!module[vector].is_place() && index < lanes_of(module[vector].type));
  const Lane lane = trace(module, {vector, index}, Through::constructors_too);
  return swizzle(builder, {&lane, 1});
}

ValueId extract(Builder& builder, ValueId composite, std::uint32_t index) {
  const Module& module = builder.module;
  const Node node = module[composite];
  if (is_vector(node.type)) {
    return extract_lane(builder, composite, index);
  }
  const TypeId type = module.part_type(node.type, index);
  builder.require(bool(type));
  if (node.op == Op::zero) {
    return builder.zero(type);
  }
  if (node.op == Op::construct && index < node.operand_count &&
      (node.name == 0 || node.has(is_constant))) {
    return module.operand(node, index);
  }
  if (is_load_of_fixed_memory(module, node)) {
    return builder.load(builder.part(node.first(), index));
  }
  return builder.emit(Op::extract, type, {composite}, index);
}

ValueId insert(Builder& builder, ValueId composite, std::span<const std::uint32_t> path,
               ValueId part) {
  const TypeId type = builder.type_of(composite);
  if (is_vector(type) && path.size() == 1) {
    builder.require(path[0] < lanes_of(type) && builder.type_of(part) == with_lanes(type, 1));
    Lane lanes[] = {{composite, 0}, {composite, 1}, {composite, 2}, {composite, 3}};
    lanes[path[0]] = {part, 0};
    return gather_lanes(builder, std::span(lanes, lanes_of(type)));
  }
  const ValueId copy = builder.local(type, {}, is_scratch);
  builder.store(copy, composite);
  ValueId place = copy;
  for (const std::uint32_t index : path) {
    place = builder.part(place, index);
  }
  builder.store(place, part);
  return builder.load(copy);
}

}  // namespace smelt::nir
