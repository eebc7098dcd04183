// Makes Direct3D 9 bytecode for tests, with MojoShader's assembler.
#pragma once

#include <mojoshader.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <string>

#include "tests/support/failure.hpp"
#include "tests/support/words.hpp"
#include "tools/exec/job.hpp"
#include "tools/input/input.hpp"

namespace smelt::test {

/// The assembler leaves out the semantics of a pixel shader's inputs.
inline void restore_semantics(const std::string& text, Words& tokens) {
  const std::map<std::string, std::uint32_t> usages{
      {"normal", 3}, {"texcoord", 5}, {"tangent", 6}, {"color", 10}};
  auto token = tokens.begin();
  for (std::size_t at = text.find("dcl"); at != std::string::npos; at = text.find("dcl", at + 1)) {
    token = std::find(token, tokens.end(), 0x0200001f) + 1;
    const std::size_t end = text.find_first_of("0123456789_ ", at + 4);
    const auto usage = usages.find(text.substr(at + 4, end - at - 4));
    if (usage == usages.end()) continue;
    *token |= usage->second | static_cast<std::uint32_t>(std::strtoul(&text[end], nullptr, 10))
                                  << 16;
  }
}

/// A semicolon ends an instruction.
inline Words assemble_d3d9(std::string text) {
  std::ranges::replace(text, ';', '\n');
  const std::unique_ptr<const MOJOSHADER_parseData, decltype(&MOJOSHADER_freeParseData)> result(
      MOJOSHADER_assemble(nullptr, text.c_str(), static_cast<unsigned>(text.size()), nullptr, 0,
                          nullptr, 0, nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr),
      MOJOSHADER_freeParseData);
  if (result->error_count != 0) throw Failure(result->errors[0].error + (" in:\n" + text));
  Words tokens = exec::to_words({result->output, result->output + result->output_len});
  if (text.starts_with("ps_3_0")) restore_semantics(text, tokens);
  return tokens;
}

inline std::string file_of(const Words& tokens) {
  const exec::Bytes bytes = exec::to_bytes(tokens);
  return {bytes.begin(), bytes.end()};
}

/// For what the assembler does not take: replaces the first run of `from` among the tokens.
inline Words with_tokens(Words tokens, const Words& from, const Words& to) {
  const auto found = std::ranges::search(tokens, from);
  if (found.empty()) throw Failure("the tokens to replace are not there");
  tokens.insert(tokens.erase(found.begin(), found.end()), to.begin(), to.end());
  return tokens;
}

/// Adds a constant table that says:
///
///     float4x3 bones[2] : c4;   struct { float3 colour; float3x2 frame; } light : c12;
///     int count : i1;           bool is_lit : b2;   samplerCUBE sky : s1;
inline Words with_constant_table(Words tokens) {
  const auto pair = [](std::uint32_t low, std::uint32_t high) { return low | high << 16; };
  constexpr std::uint32_t entries = 28, types = entries + 5 * 20, members = types + 7 * 16;
  constexpr std::uint32_t names = members + 2 * 8;
  Words table{28, names, tokens[0], 5, entries, 0, names};
  const auto entry = [&](std::uint32_t i, std::uint32_t set, std::uint32_t first,
                         std::uint32_t count) {
    table.insert(table.end(), {names + 8 * i, pair(set, first), count, types + 16 * i, 0});
  };
  entry(0, 2, 4, 6);
  entry(1, 2, 12, 3);
  entry(2, 1, 1, 1);
  entry(3, 0, 2, 1);
  entry(4, 3, 1, 1);
  // Class and type, rows and columns, elements and members, and where the members are.
  const auto type = [&](const Words& fields) {
    table.insert(table.end(), fields.begin(), fields.end());
  };
  type({pair(3, 3), pair(4, 3), 2, 0});
  type({pair(5, 0), pair(1, 9), pair(1, 2), members});
  type({pair(0, 2), pair(1, 1), 1, 0});
  type({pair(0, 1), pair(1, 1), 1, 0});
  type({pair(4, 14), pair(1, 1), 1, 0});
  type({pair(1, 3), pair(1, 3), 1, 0});
  type({pair(3, 3), pair(3, 2), 1, 0});
  table.insert(table.end(), {names + 8 * 5, types + 16 * 5, names + 8 * 6, types + 16 * 6});
  for (std::string name : {"bones", "light", "count", "is_lit", "sky", "colour", "frame"}) {
    name.resize(8);
    const Words text = exec::to_words({name.begin(), name.end()});
    table.insert(table.end(), text.begin(), text.end());
  }
  table.insert(table.begin(),
               {pair(0xfffe, static_cast<std::uint32_t>(table.size() + 1)), 0x42415443});
  tokens.insert(tokens.begin() + 1, table.begin(), table.end());
  return tokens;
}

}  // namespace smelt::test
