#pragma once

#include <cstdint>
#include <fstream>
#include <vector>

inline std::vector<std::uint32_t> read_words(const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<std::uint32_t> words;
  for (std::uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);)
    words.push_back(word);
  return words;
}
