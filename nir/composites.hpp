// Building and taking apart composite values.
//
// Compilers shuffle vectors one lane at a time. These functions look through the steps, so that
// what comes out is the swizzle or constructor that a person would write.
#pragma once

#include "nir/builder.hpp"

namespace smelt::nir {

/// One lane of a vector, or a scalar as its own lane zero.
struct Lane {
  ValueId source{};
  std::uint32_t index = 0;
};

/// The scalar or vector made of one to four lanes.
ValueId gather_lanes(Builder& builder, std::span<const Lane> lanes);
/// `count` lanes of a scalar or vector, from `first` on.
ValueId slice(Builder& builder, ValueId value, std::uint32_t first, std::uint32_t count);
ValueId splat(Builder& builder, TypeId type, ValueId scalar);

ValueId construct(Builder& builder, TypeId type, std::span<const ValueId> parts);
inline ValueId construct(Builder& builder, TypeId type, std::initializer_list<ValueId> parts) {
  return construct(builder, type, std::span(parts.begin(), parts.size()));
}
ValueId extract_lane(Builder& builder, ValueId vector, std::uint32_t index);
ValueId extract(Builder& builder, ValueId composite, std::uint32_t index);
/// A copy of `composite` with the part that `path` leads to replaced.
ValueId insert(Builder& builder, ValueId composite, std::span<const std::uint32_t> path,
               ValueId part);

}  // namespace smelt::nir
