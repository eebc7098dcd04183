#include "tools/input/refuse.hpp"

#include <cstdlib>
#include <iostream>
#include <utility>

#include "tools/support/printable.hpp"

namespace smelt::input {

void abort_if_asked(std::string_view cause) {
  const char* setting = std::getenv("SMELT_ABORT_ON_ERROR");
  if (setting == nullptr || *setting == '\0') return;
  std::cerr << "smelt: " << support::printable(cause) << '\n';
  std::abort();
}

Module refuse(LoadError error) {
  abort_if_asked(error.message);
  return {.error = std::move(error)};
}

}  // namespace smelt::input
