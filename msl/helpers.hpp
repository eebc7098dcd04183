// Functions that the output defines for itself, each only if it is used.
#pragma once

#include <bitset>

#include "base/text.hpp"
#include "nir/op.hpp"

namespace smelt::msl {

class Helpers {
 public:
  /// `op` has `Syntax::helper`, or is a compare-exchange or on an emulated texel buffer. Only
  /// `inverse` differs by `type`.
  void use(nir::Op op, nir::TypeId type);
  void define_used(Text& out) const;

 private:
  std::bitset<32> used_;
};

}  // namespace smelt::msl
