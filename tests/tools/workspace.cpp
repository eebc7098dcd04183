#include "tests/tools/workspace.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "tools/input/input.hpp"
#include "tools/support/shell.hpp"

namespace smelt::tools_test {
namespace {

namespace fs = std::filesystem;
using support::shell_quote;

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

Workspace::Workspace() {
  std::string scratch = (fs::temp_directory_path() / "smelt-test-XXXXXX").string();
  if (mkdtemp(scratch.data()) == nullptr) throw std::runtime_error("cannot make " + scratch);
  root = fs::path(scratch) / "with space";
  write("a.spvasm", example("mesh.vert"));
  write("a.spv", bytes_of(words_of(example("mesh.vert"))));
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root.parent_path(), ignored);
}

Ran Workspace::run(const std::string& command) const {
  const support::ShellResult result = support::run_shell(
      "cd " + shell_quote(root.string()) + " && PATH=" + shell_quote(SMELT_BIN_DIR) +
      ":$PATH && unset SMELT_ABORT_ON_ERROR && ulimit -c 0 && {\n" + command +
      "\n} </dev/null 2>../stderr");
  return {result.status, result.output, read("../stderr")};
}

std::string Workspace::run_on_terminal(const std::string& command) const {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
    throw std::runtime_error("cannot open a terminal");
  }
  // Holding the far end open keeps what was written readable once the command has gone.
  const std::string device = ptsname(terminal);
  const int far_end = open(device.c_str(), O_RDWR | O_NOCTTY);
  run("{ " + command + "; printf '$' >&2; } 2>" + device);
  std::string shown;
  for (char c = 0; ::read(terminal, &c, 1) == 1 && c != '$';) shown += c;
  close(far_end);
  close(terminal);
  return shown;
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((root / name).parent_path());
  std::ofstream(root / name, std::ios::binary) << bytes;
}

void Workspace::write_script(const std::string& name, const std::string& body) const {
  write(name, "#!/bin/sh\n" + body + "\n");
  fs::permissions(root / name, fs::perms::owner_all);
}

std::string Workspace::read(const std::string& name) const { return read_file(root / name); }

std::string Workspace::files(const std::string& folder) const {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
    if (!entry.is_directory())
      names.insert(entry.path().lexically_relative(root / folder).string());
  }
  std::string joined;
  for (const std::string& name : names) joined += (joined.empty() ? "" : " ") + name;
  return joined;
}

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  return testing::AssertionResult(text.find(part) != std::string_view::npos)
         << "looked for \"" << part << "\" in:\n"
         << text;
}

testing::AssertionResult fails(const Ran& ran, int status, std::string_view cause) {
  if (ran.status == status && ran.out.empty()) return contains(ran.err, cause);
  return testing::AssertionFailure() << "exit status " << ran.status << "\n" << ran.out << ran.err;
}

std::string example(const std::string& name) {
  return read_file(fs::path(SMELT_SOURCE_DIR) / "examples" / (name + ".spvasm"));
}

std::vector<std::uint32_t> words_of(std::string_view assembly) {
  const input::Module module = input::assemble(assembly);
  if (module.error) throw std::runtime_error(module.error->message);
  return module.words;
}

std::string bytes_of(std::span<const std::uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::string swapped_bytes_of(std::span<const std::uint32_t> words) {
  std::string bytes = bytes_of(words);
  for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
  return bytes;
}

std::string msl_of(std::string_view assembly, const Options& options) {
  const Result result = translate(words_of(assembly), options);
  if (result.error) throw std::runtime_error(result.error->message);
  return result.msl;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string shader_with_undefined_id() {
  return R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %1 "main" %2
OpExecutionMode %1 OriginUpperLeft
%3 = OpString "bad.frag"
OpSource GLSL 450
OpDecorate %2 Location 0
%4 = OpTypeVoid
%5 = OpTypeFunction %4
%6 = OpTypeFloat 32
%7 = OpTypePointer Output %6
%8 = OpConstant %6 1
%2 = OpVariable %7 Output
%1 = OpFunction %4 None %5
%9 = OpLabel
OpLine %3 7 0
%20 = OpFAdd %6 %900 %8
OpStore %2 %20
OpReturn
OpFunctionEnd
)";
}

std::string geometry_shader() {
  return R"(OpCapability Geometry
OpMemoryModel Logical GLSL450
OpEntryPoint Geometry %main "main"
OpExecutionMode %main InputPoints
OpExecutionMode %main OutputPoints
OpExecutionMode %main OutputVertices 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%entry = OpLabel
OpEmitVertex
OpReturn
OpFunctionEnd
)";
}

}  // namespace smelt::tools_test
