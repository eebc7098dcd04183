#pragma once

#include "tools/support/concat.hpp"

namespace smelt::test {

using support::concat;

}  // namespace smelt::test
