// The text form, the passes and the verifier, on NIR built by hand.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "nir/builder.hpp"
#include "nir/passes/passes.hpp"
#include "nir/print.hpp"
#include "nir/verify.hpp"

namespace smelt::nir {
namespace {

using testing::HasSubstr;

class Nir : public testing::Test {
 protected:
  Nir() { builder_.body = &module_.functions.emplace_back().body; }

  List<ValueId>& body() { return module_.functions.back().body; }
  void mark(Op op, LoopKind kind = LoopKind::repeats) {
    builder_.statement(op, {}, std::uint32_t(kind));
  }
  void open_if() { builder_.statement(Op::if_, {builder_.load(condition_)}); }
  void store(std::uint32_t number) {
    builder_.store(result_, builder_.constant(uint_type, number));
  }

  /// The body, on one line.
  std::string text() {
    Text out;
    print(module_, out);
    std::string line;
    for (const char letter : out.view().substr(out.view().find('{') + 1)) {
      const bool is_space = letter == ' ' || letter == '\n';
      if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : letter;
    }
    return line.substr(0, line.rfind(" }"));
  }

  std::string complaint() {
    try {
      verify(module_);
      return "none";
    } catch (const Failure& failure) {
      return failure.message;
    }
  }

  Module module_;
  Builder builder_{module_};
  ValueId condition_ = builder_.global(bool_type, Space::input, "c", {});
  ValueId result_ = builder_.global(uint_type, Space::output, "r", {});
};

TEST_F(Nir, AnArmThatJumpsNeedsNoElse) {
  mark(Op::loop);
  open_if();
  store(1);
  mark(Op::else_);
  mark(Op::break_);
  mark(Op::end_if);
  mark(Op::end_loop);
  EXPECT_EQ(text(), "loop { %3: bool = load $1.c if %3 { store $2.r, 1 } else { break } }");
  run_passes(module_);
  EXPECT_EQ(text(),
            "loop { %3: bool = load $1.c %4: bool = not %3 if %4 { break } store $2.r, 1 }");
  EXPECT_EQ(complaint(), "none");
}

TEST_F(Nir, AWrapperGoesIfNothingLeavesItEarly) {
  mark(Op::loop, LoopKind::once);
  store(1);
  mark(Op::break_);
  mark(Op::end_loop, LoopKind::once);
  run_passes(module_);
  EXPECT_EQ(text(), "store $2.r, 1");
}

TEST_F(Nir, TheBuilderRefusesMixedTypes) {
  EXPECT_THROW(
      builder_.apply(Op::add, {builder_.constant(uint_type, 1), builder_.constant(int_type, 1)}),
      Failure);
  EXPECT_THROW(builder_.store(condition_, builder_.constant(bool_type, 1)), Failure);
}

TEST_F(Nir, TheVerifierFindsAnIfWithoutAnEnd) {
  open_if();
  EXPECT_THAT(complaint(), HasSubstr("has no end"));
}

TEST_F(Nir, TheVerifierFindsAContinueInAWrapper) {
  mark(Op::loop);
  mark(Op::loop, LoopKind::once);
  mark(Op::continue_);
  mark(Op::end_loop, LoopKind::once);
  mark(Op::end_loop);
  EXPECT_THAT(complaint(), HasSubstr("a continue is not directly in a loop"));
}

TEST_F(Nir, TheVerifierFindsAUseBeforeItsValue) {
  open_if();
  mark(Op::end_if);
  std::swap(body()[0], body()[1]);
  EXPECT_THAT(complaint(), HasSubstr("used before it is made"));
}

TEST_F(Nir, TheVerifierFindsAChangedType) {
  store(1);
  module_[result_].type = float_type;
  EXPECT_THAT(complaint(), HasSubstr("types do not fit"));
}

}  // namespace
}  // namespace smelt::nir
