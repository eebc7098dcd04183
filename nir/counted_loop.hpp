// Builds `for (uint i = 0; i < count; ++i)`, for operations that lower to a loop.
#pragma once

#include "nir/builder.hpp"

namespace smelt::nir {

/// `emit_body` takes the value of the counter. Without `first` and `step`, it counts up from zero.
template <typename EmitBody>
void counted_loop(Builder& builder, ValueId count, EmitBody emit_body, ValueId first = {},
                  ValueId step = {}) {
  // Not `convert`, which could reach into an array's length, whose parts are in no body.
  const ValueId limit =
      builder.type_of(count) == uint_type ? count : builder.emit(Op::convert, uint_type, {count});
  const ValueId counter = builder.local(uint_type, "i", is_scratch | is_assigned_first);
  builder.store(counter, first ? first : builder.constant(uint_type, 0));
  builder.statement(Op::loop);
  builder.statement(Op::if_, {builder.compare(Op::ge, builder.load(counter), limit)});
  builder.statement(Op::break_);
  builder.statement(Op::end_if);
  emit_body(builder.load(counter));
  builder.statement(Op::continuing);
  builder.store(counter, builder.apply(Op::add, {builder.load(counter),
                                                 step ? step : builder.constant(uint_type, 1)}));
  builder.statement(Op::end_loop);
}

}  // namespace smelt::nir
