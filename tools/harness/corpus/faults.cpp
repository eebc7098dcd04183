#include "tools/harness/corpus/faults.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>
#include <string_view>
#include <vector>

#include "tools/support/concat.hpp"
#include "tools/support/random.hpp"

namespace smelt::corpus {
namespace {

constexpr int max_attempts = 12;

struct Swap {
  std::string_view from, to;
};

// clang-format off
constexpr Swap swaps[] = {
    {" + ", " - "}, {" - ", " + "}, {" * ", " + "}, {" / ", " * "}, {" % ", " / "},
    {"++", "--"}, {"--", "++"},
    {" += ", " -= "}, {" -= ", " += "}, {" *= ", " += "}, {" /= ", " *= "},
    {" < ", " >= "}, {" > ", " <= "}, {" <= ", " > "}, {" >= ", " < "},
    {" == ", " != "}, {" != ", " == "}, {" && ", " || "}, {" || ", " && "},
    {" & ", " | "}, {" | ", " & "}, {" << ", " >> "}, {" >> ", " << "},
    {"(-", "("}, {" = -", " = "}, {"(!", "("},
    {".x", ".y"}, {".y", ".x"}, {".z", ".y"}, {".w", ".z"}, {"[0]", "[1]"}, {"[1]", "[0]"},
    {"0.0f", "1.0f"}, {"1.0f", "0.5f"}, {"0.5f", "1.0f"}, {"2.0f", "3.0f"}, {" 1u", " 2u"},
    {"min(", "max("}, {"max(", "min("}, {"sin(", "cos("}, {"cos(", "sin("}, {"floor(", "ceil("},
    {"abs(", "("}, {"normalize(", "("}, {"break;", "continue;"}, {"continue;", "break;"}};
// clang-format on

/// A declaration has a type and a name before its `=`.
bool can_be_dropped(std::string_view code) {
  const std::size_t space = code.find(' ');
  return code.ends_with(';') && (space > code.find('(') || code.find('=') <= space + 2);
}

/// Such as `} else if (a) {` and `} while (a);`.
bool continues_statement(std::string_view code) { return code.starts_with('}'); }

/// Each way to get the statement wrong.
std::vector<std::string> mutants_of(const std::string& code) {
  std::vector<std::string> mutants;
  if (code.starts_with("static_assert") || code.starts_with("//") || code.starts_with('#'))
    return {};
  for (const auto& [from, to] : swaps) {
    for (std::size_t at = code.find(from); at != std::string::npos; at = code.find(from, at + 1)) {
      mutants.push_back(std::string(code).replace(at, from.size(), to));
    }
  }
  if (!continues_statement(code) && can_be_dropped(code)) mutants.emplace_back(";");
  return mutants;
}

/// A trap shows whether the statement runs.
std::string with_trap(std::string code) {
  if (!continues_statement(code)) return "__builtin_trap(); " + code;
  return code.insert(code.find('(') + 1, "__builtin_trap(), ");
}

bool is_whole(std::string_view code) {
  if (code.empty() || code.starts_with('#') || code.starts_with("//")) return true;
  const auto count = [&](char bracket) { return std::ranges::count(code, bracket); };
  const bool opens_body = code.ends_with(" {") || code == "{";
  return count('(') == count(')') &&
         (opens_body || code == "}" || code.ends_with(';') || code.ends_with(':'));
}

std::string join(const std::vector<Statement>& statements) {
  std::string text;
  for (const Statement& each : statements) text += each.code + '\n';
  return text;
}

}  // namespace

std::vector<Statement> split_statements(const std::string& msl) {
  std::vector<Statement> statements;
  std::istringstream text(msl);
  bool is_open = false;
  bool is_at_top = false;
  bool is_in_function = false;
  std::size_t number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    // An attribute may stand before a directive, which must keep a line to itself.
    if (!is_open || line.starts_with('#')) {
      statements.push_back({number});
      is_at_top = !line.empty() && !line.starts_with(' ') && !line.starts_with('#');
    }
    Statement& last = statements.back();
    last.code += (last.code.empty() ? "" : " ") + boost::trim_copy(line);
    is_open = !is_whole(last.code);
    if (is_at_top) is_in_function = last.code.ends_with(") {");
    last.is_in_function = is_in_function && !is_at_top;
  }
  return statements;
}

std::optional<suite::Finding> judge_planted_fault(verify::Verifier& verifier,
                                                  const std::string& msl, std::uint64_t seed) {
  const std::vector<Statement> statements = split_statements(msl);
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (statements[i].is_in_function && !mutants_of(statements[i].code).empty()) {
      candidates.push_back(i);
    }
  }
  support::Random random(seed);
  for (int attempt = 0; attempt < max_attempts && !candidates.empty(); ++attempt) {
    const std::size_t index = random.pick(candidates);
    const std::string& code = statements[index].code;
    const auto judge_with = [&](const std::string& replacement) {
      std::vector<Statement> changed = statements;
      changed[index].code = replacement;
      return verifier.judge(join(changed));
    };
    try {
      if (judge_with(with_trap(code)).verdict != suite::Verdict::failed) continue;
      const std::string mutant = random.pick(mutants_of(code));
      const suite::Finding finding = judge_with(mutant);
      return suite::Finding{finding.verdict,
                            support::concat("line ", statements[index].line, ": ", code,
                                            "\nbecame: ", mutant, "\n", finding.detail)};
    } catch (const exec::RunError& error) {
      if (error.cause() != exec::RunError::Cause::bad_msl) throw;
    }
  }
  return std::nullopt;
}

}  // namespace smelt::corpus
