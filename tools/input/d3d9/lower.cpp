#include "tools/input/d3d9/lower.hpp"

#include "tools/input/d3d9/arithmetic.hpp"
#include "tools/input/d3d9/flow.hpp"
#include "tools/input/d3d9/textures.hpp"

namespace smelt::input::d3d9 {
namespace {

bool is_declaration(const Statement& statement) {
  const Op op = statement.op;
  return op == Op::dcl || op == Op::def || op == Op::defi || op == Op::defb;
}

class Lowering {
 public:
  explicit Lowering(const Program& program) : program_(program) {}

  Lowered run() {
    for_each_statement([&](const Statement& statement) {
      if (is_declaration(statement)) declare(statement);
    });
    for_each_statement([&](const Statement& statement) {
      if (!is_declaration(statement)) lower_instruction(statement);
    });
    flow_.finish();
    return finish();
  }

 private:
  template <class Visit>
  void for_each_statement(Visit visit) {
    for (const Statement& statement : program_.statements) {
      try {
        if (statement.op != Op::nop && statement.op != Op::phase) visit(statement);
      } catch (const Refusal& cause) {
        fail_at(statement, cause);
      }
    }
  }

  void declare(const Statement& statement) {
    if (statement.op != Op::dcl) {
      registers_.constants.define(statement);
    } else if (statement.target.register_.file == File::sampler) {
      textures_.declare(statement);
    } else {
      registers_.ports.declare(statement);
    }
  }

  void lower_instruction(const Statement& statement) {
    if (!held_) builder_.free_scratch();
    if (flow_.lower(statement) || textures_.lower(statement)) {
      if (held_) fail("only arithmetic can be issued in a pair");
      return;
    }
    const Operation operation = lower_arithmetic(statement, registers_);
    // Both instructions of a pair read their operands before either writes.
    if (!held_ && starts_pair(statement)) {
      held_ = {&statement, builder_.apply(operation)};
      return;
    }
    registers_.write(statement, operation);
    if (held_) registers_.write(*held_->first, {Op::mov, {held_->second}});
    held_.reset();
  }

  [[nodiscard]] bool starts_pair(const Statement& statement) const {
    if (&statement == &program_.statements.back()) return false;
    const Statement& next = *(&statement + 1);
    return next.is_coissued && next.op != Op::nop && next.op != Op::phase && !is_declaration(next);
  }

  Lowered finish() {
    Lowered lowered;
    builder_.go_to(Builder::Section::epilogue);
    if (program_.is_pixel_1()) {
      builder_.move({registers_.ports.output({File::colour})}, {registers_.variable({})});
    }
    registers_.ports.finish(lowered);
    builder_.emit({Op::ret});
    textures_.describe(lowered);
    for (std::size_t i = 0; i < builder_.variable_names().size(); ++i) {
      lowered.variables["r" + std::to_string(i)] = {builder_.variable_names()[i]};
    }
    lowered.arrays = registers_.constants.lay_out();
    lowered.tokens = builder_.finish(program_.is_pixel);
    return lowered;
  }

  const Program& program_;
  Registers registers_{program_};
  Builder& builder_ = registers_.builder;
  Flow flow_{registers_};
  Textures textures_{registers_};
  /// The first instruction of a pair, and its result.
  std::optional<std::pair<const Statement*, Source>> held_;
};

}  // namespace

Lowered lower(const Program& program) { return Lowering(program).run(); }

}  // namespace smelt::input::d3d9
