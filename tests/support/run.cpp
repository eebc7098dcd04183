#include "tests/support/run.hpp"

#include <dlfcn.h>

#include <csignal>
#include <cstdio>
#include <sstream>

#include "tests/support/dispatch.hpp"
#include "tests/support/failure.hpp"
#include "tests/support/launcher.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

constexpr const char* library_name = "shaders.so";

std::vector<std::string> clang_command(const std::string& source, const std::string& library) {
  std::vector<std::string> command{SMELT_CLANG, "@" SMELT_METAL_FLAGS, "-include-pch",
                                   SMELT_METAL_PCH};
  command.insert(command.end(), {"-shared", "-o", library, source, "-lm"});
  return command;
}

/// The MSL of the shaders that Clang's messages name, or of the only one.
std::string blamed_msl(const std::vector<Shader>& shaders, const std::string& messages) {
  std::string text;
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    if (shaders.size() == 1 || messages.find(source_name(i)) != std::string::npos) {
      text += concat("\n// ", source_name(i), "\n", shaders[i].msl);
    }
  }
  return text;
}

metal_cpu::Launcher load_launcher(const std::string& library, std::size_t index) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW);
  void* const symbol = handle != nullptr ? dlsym(handle, launcher_name(index).c_str()) : nullptr;
  if (symbol == nullptr) throw Failure(dlerror());
  return reinterpret_cast<metal_cpu::Launcher>(symbol);
}

/// Each map is its size and then two lines an entry: the key, and the words.
template <class Map>
void write_map(std::ostream& out, const Map& map) {
  out << map.size() << '\n';
  for (const auto& [key, words] : map) {
    out << key << '\n' << words.size();
    for (const std::uint32_t word : words) out << ' ' << word;
    out << '\n';
  }
}

template <class Map>
void read_map(std::istream& in, Map& map) {
  std::size_t entries = 0;
  for (in >> entries; entries > 0; --entries) {
    typename Map::key_type key{};
    std::size_t size = 0;
    in >> key >> size;
    map[key].resize(size);
    for (std::uint32_t& word : map[key]) in >> word;
  }
}

std::string serialize(const Outcome& outcome) {
  std::ostringstream out;
  write_map(out, outcome.buffers);
  write_map(out, outcome.outputs);
  out << outcome.discarded;
  return out.str();
}

Outcome deserialize(const std::string& text) {
  std::istringstream in(text);
  Outcome outcome;
  read_map(in, outcome.buffers);
  read_map(in, outcome.outputs);
  if (!(in >> outcome.discarded)) throw Failure("unreadable result of a run: " + text);
  return outcome;
}

std::string cause_of_death(const ChildResult& child) {
  switch (child.signal) {
    case 0: return child.output;
    case SIGXCPU: return "the shader exceeded its time limit";
    case SIGILL:
    case SIGTRAP: return "the shader trapped on undefined behaviour";
    case SIGBUS:
    case SIGSEGV: return "the shader accessed memory out of bounds";
    default: return concat("the shader died of signal ", child.signal, "\n", child.output);
  }
}

}  // namespace

Shader translate_shader(const Words& module, Options options) {
  options.decoration_binding = true;
  options.assert_layout = true;
  const Result result = translate(module, options);
  if (result.error) {
    throw Failure(concat("cannot translate: ", result.error->message, "\n",
                         result.error->instruction, "\n\n", disassemble(module)));
  }
  Shader shader{.msl = result.msl, .entry_point = result.entry_point};
  if (result.workgroup_size != Size3{}) shader.workgroup_size = result.workgroup_size;
  return shader;
}

std::string msl_or_refusal(const Words& module, const Options& options) {
  constexpr const char* kinds[] = {"invalid", "unsupported", "options", "limit", "internal"};
  const Result result = translate(module, options);
  if (!result.error) return result.msl;
  return concat(kinds[static_cast<std::size_t>(result.error->kind)], ": ", result.error->message);
}

ShaderLibrary::ShaderLibrary(std::vector<Shader> shaders) : shaders_(std::move(shaders)) {
  std::string source;
  for (std::size_t i = 0; i < shaders_.size(); ++i) source += with_launcher(shaders_[i], i);
  const std::string source_path = directory_ / "shaders.cpp";
  write_file(source_path, source);
  const ChildResult clang = run_program(clang_command(source_path, directory_ / library_name));
  if (!clang.succeeded) {
    throw Failure(
        concat("cannot compile MSL:\n", clang.output, blamed_msl(shaders_, clang.output)));
  }
}

Outcome ShaderLibrary::run(std::size_t index, const Dispatch& dispatch) const {
  const Shader& shader = shaders_.at(index);
  const ChildResult child = run_in_child([&] {
    limit_processor_time();
    // A sanitizer's handlers would hide which signal it was.
    for (const int signal : {SIGBUS, SIGSEGV}) std::signal(signal, SIG_DFL);
    const metal_cpu::Launcher launcher = load_launcher(directory_ / library_name, index);
    std::fputs(serialize(execute(launcher, shader.workgroup_size, dispatch)).c_str(), stdout);
  });
  if (!child.succeeded) throw Failure(concat(cause_of_death(child), "\n\n", shader.msl));
  return deserialize(child.output);
}

Outcome run_shader(const Shader& shader, const Dispatch& dispatch) {
  return ShaderLibrary({shader}).run(0, dispatch);
}

Buffers run_kernel(const Words& module, const Buffers& buffers, Size3 workgroups) {
  return run_shader(translate_shader(module), {.buffers = buffers, .workgroups = workgroups})
      .buffers;
}

}  // namespace smelt::test
