#pragma once

#include <sstream>
#include <string>

namespace smelt::support {

/// Prints each part into one string.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

}  // namespace smelt::support
