// The pipeline, stopped after each phase. The differences of their times are the phases' own.
#pragma once

#include <array>

#include "bench/translators.hpp"

namespace smelt::bench {

struct Phase {
  const char* name;
  Translator up_to_its_end;
};

extern const std::array<Phase, 4> phases;

}  // namespace smelt::bench
