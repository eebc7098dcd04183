#pragma once

#include <sstream>
#include <string>

namespace smelt::test {

/// Prints each part into one string.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

}  // namespace smelt::test
