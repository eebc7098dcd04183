#include "tests/support/launcher.hpp"

#include <cctype>
#include <sstream>
#include <string_view>
#include <vector>

#include "tests/support/failure.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == none ? "" : text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

std::string without_line_comments(std::string text) {
  for (std::size_t start = 0; (start = text.find("//", start)) != none;) {
    text.erase(start, text.find('\n', start) - start);
  }
  return text;
}

std::string_view last_identifier(std::string_view text) {
  text = trim(text);
  std::size_t start = text.size();
  while (start > 0 && (std::isalnum(text[start - 1]) != 0 || text[start - 1] == '_')) --start;
  return text.substr(start);
}

/// Splits at each `separator` outside brackets, up to the first bracket that `text` did not open.
std::vector<std::string_view> split_list(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    if (std::string_view("([{<").find(text[i]) != none) ++depth;
    if (std::string_view(")]}>").find(text[i]) != none) --depth;
    if (depth < 0 || (depth == 0 && text[i] == separator)) {
      const std::string_view item = trim(text.substr(start, i - start));
      if (!item.empty()) items.push_back(item);
      start = i + 1;
    }
  }
  return items;
}

/// `float4 color [[user(locn0), flat]]` is "float4 color", "color" and "user(locn0)".
struct Declaration {
  std::string_view declarator;
  std::string_view name;
  std::string attribute;

  explicit Declaration(std::string_view text) {
    const std::size_t open = text.find("[[");
    if (open == none) throw Failure(concat("no attribute on `", text, "`"));
    declarator = trim(text.substr(0, open));
    name = last_identifier(declarator.substr(0, declarator.find('[')));
    attribute = split_list(text.substr(open + 2), ',').at(0);
    if (text.find("index(1)") != none) attribute += ",index(1)";
  }

  [[nodiscard]] std::string_view type() const {
    return trim(declarator.substr(0, declarator.size() - name.size()));
  }

  /// The 3 of `buffer(3)`.
  [[nodiscard]] std::uint32_t index() const {
    return static_cast<std::uint32_t>(std::stoul(attribute.substr(attribute.find('(') + 1)));
  }
};

std::vector<Declaration> members_of(std::string_view msl, std::string_view type) {
  for (std::size_t open = msl.find('{'); open != none; open = msl.find('{', open + 1)) {
    if (!trim(msl.substr(0, open)).ends_with(concat("struct ", type))) continue;
    const std::vector<std::string_view> members = split_list(msl.substr(open + 1), ';');
    return {members.begin(), members.end()};
  }
  throw Failure(concat("no struct named ", type, " in\n", msl));
}

std::string define_function_constant(const Declaration& constant, const Shader& shader) {
  const auto given = shader.function_constants.find(constant.index());
  const bool defined = given != shader.function_constants.end();
  const std::uint64_t bits = defined ? given->second : 0xcdcdcdcdcdcdcdcd;
  return concat(constant.declarator, " = ::metal_cpu::function_constant<decltype(", constant.name,
                ")>(", bits, "ul); constexpr bool ", constant.name, "_is_defined = ", defined, ";");
}

bool declares_threadgroup_variable(std::string_view line) {
  if (line.starts_with("volatile ")) line.remove_prefix(line.find(' ') + 1);
  return line.starts_with("threadgroup ") && line.ends_with(';') &&
         line.substr(0, line.find('[')).find_first_of("*&(") == none;
}

/// Keeps each line on its number, for Clang's messages.
std::string rewrite_lines(const Shader& shader) {
  std::istringstream lines(shader.msl);
  std::string rewritten;
  std::string undefine_macros;
  for (std::string line; std::getline(lines, line);) {
    const std::string_view code = trim(line);
    if (code.starts_with("#define ")) {
      undefine_macros += concat("#undef ", code.substr(8, code.find_first_of(" (", 8) - 8), "\n");
    }
    if (code.starts_with("constant ") && code.find("[[function_constant(") != none) {
      rewritten += define_function_constant(Declaration(code), shader);
    } else if (declares_threadgroup_variable(code)) {
      // Threadgroups run one after another, so they can take turns with one variable.
      rewritten += "static " + line;
    } else if (!code.starts_with("#include")) {
      rewritten += line;
    }
    rewritten += '\n';
  }
  return rewritten + undefine_macros;
}

std::string read_input(std::string_view variable, std::string_view attribute) {
  return concat(" = ::metal_cpu::input<decltype(", variable, ")>(\"", attribute, "\");\n");
}

/// Declares a local variable that is spelled like the parameter and holds its argument.
std::string define_argument(const Declaration& parameter, std::string_view msl) {
  std::string code(parameter.declarator);
  if (parameter.attribute.starts_with("buffer(")) {
    return concat(code, " = ::metal_cpu::buffer<decltype(", parameter.name, ")>(",
                  parameter.index(), ");\n");
  }
  if (parameter.attribute != "stage_in")
    return code + read_input(parameter.name, parameter.attribute);
  code += ";\n";
  for (const Declaration& member : members_of(msl, parameter.type())) {
    const std::string variable = concat(parameter.name, ".", member.name);
    code += variable + read_input(variable, member.attribute);
  }
  return code;
}

std::string call_entry_point(const Shader& shader) {
  const std::string_view msl = shader.msl;
  const std::size_t name = msl.find(concat(" ", shader.entry_point, "("));
  if (name == none) throw Failure(concat("no function named ", shader.entry_point, " in\n", msl));
  std::string code;
  std::string arguments;
  for (const std::string_view text : split_list(msl.substr(msl.find('(', name) + 1), ',')) {
    const Declaration parameter(text);
    code += define_argument(parameter, msl);
    arguments += concat(arguments.empty() ? "" : ", ", parameter.name);
  }
  const std::string call = concat(shader.entry_point, "(", arguments, ");\n");
  const std::string_view result_type = last_identifier(msl.substr(0, name));
  if (result_type == "void") return code + call;
  code += "const auto metal_cpu_result = " + call;
  for (const Declaration& member : members_of(msl, result_type)) {
    code += concat("::metal_cpu::output(\"", member.attribute, "\", metal_cpu_result.", member.name,
                   ");\n");
  }
  return code;
}

}  // namespace

std::string launcher_name(std::size_t index) { return concat("launch_shader_", index); }

std::string source_name(std::size_t index) { return concat("shader_", index, ".metal"); }

std::string with_launcher(Shader shader, std::size_t index) {
  shader.msl = without_line_comments(shader.msl);
  std::ostringstream code;
  code << "namespace shader_" << index << " {\n"
       << "#line 1 \"" << source_name(index) << "\"\n"
       << rewrite_lines(shader) << "extern \"C\" [[gnu::visibility(\"default\")]] void "
       << launcher_name(index) << "(::metal_cpu::Host* metal_cpu_host) {\n"
       << "::metal_cpu::host = metal_cpu_host;\n"
       << call_entry_point(shader) << "}\n}\n";
  return code.str();
}

}  // namespace smelt::test
