// Values as bytes, for the way from a child process to its parent.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace smelt::support {

template <class T>
[[nodiscard]] std::string pack(const T& value) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(value);
  return bytes.str();
}

/// Of values that were packed one after another.
template <class T>
[[nodiscard]] std::vector<T> unpack_all(const std::string& packed) {
  std::istringstream bytes(packed);
  std::vector<T> values;
  while (bytes.peek() != std::istringstream::traits_type::eof()) {
    cereal::BinaryInputArchive{bytes}(values.emplace_back());
  }
  return values;
}

template <class T>
[[nodiscard]] T unpack(const std::string& packed) {
  return std::move(unpack_all<T>(packed).at(0));
}

}  // namespace smelt::support
