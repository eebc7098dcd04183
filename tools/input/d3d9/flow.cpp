#include "tools/input/d3d9/flow.hpp"

#include <algorithm>

#include "tools/input/d3d9/arithmetic.hpp"

namespace smelt::input::d3d9 {
namespace {

/// Direct3D allows 24 ifs and 4 loops. MojoShader has room for 32, and lowering adds up to two.
constexpr std::size_t most_nesting = 28;
/// MojoShader's limit.
constexpr std::size_t most_subroutines = 16;

}  // namespace

void Flow::open(const Construct& construct) {
  if (open_.size() == most_nesting) fail("flow control nests deeper than Direct3D 9 allows");
  open_.push_back(construct);
}

Flow::Construct Flow::close(Op op) {
  if (open_.empty() || open_.back().op != op) fail("there is nothing that this could end");
  const Construct closed = open_.back();
  open_.pop_back();
  return closed;
}

Operation Flow::comparison(Op op, const Statement& statement) {
  return {op,
          {registers_.read(statement.sources[0])[0], registers_.read(statement.sources[1])[0]},
          comparison_of(statement)};
}

Register Flow::integer(const Source& source) const {
  if (source.register_.file != File::integer) fail("the count is not in an i# register");
  return source.register_;
}

// The i# register has the count, the first value and the step. aL keeps the step in y.
void Flow::begin_loop(const Source& bounds) {
  const Register counter = registers_.variable({File::loop});
  const Register outer = builder_.variable("outer_aL");
  builder_.move({outer}, {counter});
  builder_.move({counter}, registers_.constants.read_as_floats(integer(bounds)).swizzled("yzzz"));
  builder_.emit({Op::rep, {registers_.constants.read(bounds.register_)}});
  open({Op::loop, outer});
}

void Flow::end_loop() {
  const Register outer = close(Op::loop).outer_counter;
  const Source counter{registers_.variable({File::loop})};
  builder_.emit({counter.register_, 1}, {Op::add, {counter, counter[1]}});
  builder_.emit({Op::endrep});
  builder_.move({counter.register_}, {outer});
}

void Flow::break_out() {
  const Source zero = builder_.literal(0)[0];
  builder_.emit({Op::breakc, {zero, zero}, equal});
}

Source Flow::subroutine(const Source& label) {
  if (label.register_.file != File::label) fail("the operand is not a label");
  // A call must go forward, which also rules out recursion.
  if (defined_.contains(label.register_)) {
    fail(name_of(label.register_, registers_.program), " has begun already");
  }
  const auto next = static_cast<std::uint32_t>(labels_.size());
  const std::uint32_t number = labels_.try_emplace(label.register_, next).first->second;
  if (number == most_subroutines) {
    fail("MojoShader takes only ", most_subroutines, " subroutines; inline some");
  }
  return {{File::label, number}};
}

void Flow::begin_subroutine(const Source& label) {
  builder_.go_to(Builder::Section::subroutines);
  builder_.emit({Op::label, {subroutine(label)}});
  defined_.insert(label.register_);
  has_returned_ = false;
}

void Flow::call(const Source& label) { builder_.emit({Op::call, {subroutine(label)}}); }

void Flow::end_function() {
  if (!open_.empty()) fail("an if or a loop has no end");
  // The epilogue ends the main function.
  if (!defined_.empty()) builder_.emit({Op::ret});
  has_returned_ = true;
}

bool Flow::lower(const Statement& statement) {
  const Op op = statement.op;
  const auto& sources = statement.sources;
  if (has_returned_ != (op == Op::label)) fail("a label must follow a ret, and only a label can");
  const bool breaks = op == Op::break_ || op == Op::breakc || op == Op::breakp;
  if (breaks && std::ranges::none_of(open_, [](const Construct& each) {
        return each.op == Op::rep || each.op == Op::loop;
      })) {
    fail("there is no loop to leave");
  }
  switch (op) {
    case Op::if_:
      registers_.begin_if(sources[0]);
      open({Op::if_});
      break;
    case Op::ifc:
      builder_.emit(comparison(op, statement));
      open({Op::if_});
      break;
    case Op::else_:
      close(Op::if_);
      builder_.emit({op});
      open({op});
      break;
    case Op::endif:
      close(!open_.empty() && open_.back().op == Op::else_ ? Op::else_ : Op::if_);
      builder_.emit({op});
      break;
    case Op::rep:
      builder_.emit({op, {registers_.constants.read(integer(sources[0]))}});
      open({op});
      break;
    case Op::endrep:
      close(Op::rep);
      builder_.emit({op});
      break;
    case Op::loop: begin_loop(sources[1]); break;
    case Op::endloop: end_loop(); break;
    case Op::break_: break_out(); break;
    case Op::breakc: builder_.emit(comparison(op, statement)); break;
    case Op::breakp:
      registers_.begin_if(sources[0]);
      break_out();
      builder_.emit({Op::endif});
      break;
    case Op::call: call(sources[0]); break;
    case Op::callnz:
      registers_.begin_if(sources[1]);
      call(sources[0]);
      builder_.emit({Op::endif});
      break;
    case Op::label: begin_subroutine(sources[0]); break;
    case Op::ret: end_function(); break;
    default: return false;
  }
  if (statement.predicate) fail("flow control cannot have a predicate");
  registers_.forget_address();
  return true;
}

void Flow::finish() {
  if (!has_returned_) end_function();
  for (const auto& [label, number] : labels_) {
    if (!defined_.contains(label))
      fail("it calls ", name_of(label, registers_.program), ", which it lacks");
  }
}

}  // namespace smelt::input::d3d9
