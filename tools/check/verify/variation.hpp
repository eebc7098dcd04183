// Changes a kernel's inputs at random, by their types, for the search.
#pragma once

#include <functional>

#include "tools/check/verify/trial.hpp"

namespace smelt::verify {

class Variation {
 public:
  /// `shape` is any of the trials, which must all have one shape.
  Variation(const inspect::Module& module, const Trial& shape, support::Random& random);

  /// Makes one change, which may take a part of `other`.
  void apply(exec::Job& job, const exec::Job& other);
  /// How many changes to make at once: up to 16, but not so many that they undo most of the inputs.
  std::uint32_t choose_count();

 private:
  /// Gives the next value in place of an old one.
  using Source = std::function<std::uint64_t(std::uint64_t)>;

  /// One field of a block, or that field in each element of its runtime array.
  struct Column {
    const Block* block;
    Field field;
    std::uint32_t length;
  };

  void change_column(const Column& column, exec::Bytes& bytes);
  void change_image(exec::Image& image);
  Source choose_source(Scalar scalar);
  Source choose_reals(Scalar scalar);
  Source choose_integers();
  std::uint32_t choose_constant();
  std::uint32_t choose_mask();

  InterestingValues interesting_;
  support::Random& random_;
  std::vector<Column> columns_;
  /// Whether the shader takes the bits of integers for reals.
  bool has_reals_in_integers_;
};

}  // namespace smelt::verify
