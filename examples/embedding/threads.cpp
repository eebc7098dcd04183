// Threads may share a module and options.     Usage: threads SHADER
#include <algorithm>
#include <iostream>
#include <smelt/smelt.hpp>
#include <thread>

#include "read_words.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::vector<std::uint32_t> words = read_words(argv[1]);
  const smelt::Options options{.argument_buffers = true, .safe = true, .keep_log = true};
  std::string results[4];
  std::vector<std::thread> threads;
  for (std::string& msl : results) {
    threads.emplace_back([&] {
      for (int i = 0; i < 100 && smelt::reflect(words).ok(); ++i)
        msl = smelt::translate(words, options).msl;
    });
  }
  for (std::thread& thread : threads) thread.join();
  const auto agreeing = results[0].empty() ? 0 : std::ranges::count(results, results[0]);
  std::cout << agreeing << " threads agree\n";
  return agreeing == 4 ? 0 : 1;
}
