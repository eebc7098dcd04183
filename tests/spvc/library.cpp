#include "tests/spvc/library.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <map>

#include "tests/support/failure.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/input/input.hpp"
#include "tools/support/scratch.hpp"

namespace smelt::test {
namespace {

Words read_shader(const std::filesystem::path& path) {
  const std::map<std::string, Stage> stages{{".vert", Stage::vertex},
                                            {".frag", Stage::fragment},
                                            {".comp", Stage::compute},
                                            {".tesc", Stage::tessellation_control},
                                            {".tese", Stage::tessellation_evaluation}};
  if (const auto stage = stages.find(path.extension()); stage != stages.end()) {
    return compile_glsl(support::read_file(path), stage->second);
  }
  input::Module module = input::load(path);
  if (module.error) throw Failure(concat(path, ": ", module.error->message));
  return std::move(module.words);
}

}  // namespace

// The two have the same symbols, so neither may be global.
Library::Library(const char* path) : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw Failure(dlerror());
}

const Library& Library::drop_in() {
  static const Library library(SMELT_SPVC_LIBRARY);
  return library;
}

const Library& Library::reference() {
  const char* const chosen = std::getenv("SMELT_SPVC_REFERENCE");
  static const Library library(chosen != nullptr ? chosen : SMELT_SPVC_REFERENCE);
  return library;
}

void* Library::address_of(const char* name) const {
  void* const address = dlsym(handle_, name);
  if (address == nullptr) throw Failure(concat("the library lacks ", name));
  return address;
}

Session::Session(const Library& loaded, const Words& module, spvc_backend backend)
    : library(loaded), destroy_(SPVC(*this, context_destroy)) {
  spvc_parsed_ir parsed = nullptr;
  SPVC(*this, context_create)(&context);
  if (SPVC(*this, context_parse_spirv)(context, module.data(), module.size(), &parsed) == 0) {
    SPVC(*this, context_create_compiler)
    (context, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler);
    SPVC(*this, compiler_create_compiler_options)(compiler, &options);
  }
}

spvc_result Session::set(spvc_compiler_option option, unsigned value) const {
  return SPVC(*this, compiler_options_set_uint)(options, option, value);
}

void Session::bind(unsigned set, unsigned binding, unsigned buffer, unsigned texture,
                   unsigned sampler) const {
  const spvc_msl_resource_binding bound{
      SPVC(*this, compiler_get_execution_model)(compiler), set, binding, buffer, texture, sampler};
  SPVC(*this, compiler_msl_add_resource_binding)(compiler, &bound);
}

std::string Session::compile() const {
  const char* msl = "";
  SPVC(*this, compiler_install_compiler_options)(compiler, options);
  return SPVC(*this, compiler_compile)(compiler, &msl) == SPVC_SUCCESS ? msl : "";
}

std::string Session::error() const { return SPVC(*this, context_get_last_error_string)(context); }

std::span<const spvc_reflected_resource> Session::resources(spvc_resource_type type) const {
  spvc_resources all = nullptr;
  const spvc_reflected_resource* list = nullptr;
  std::size_t count = 0;
  SPVC(*this, compiler_create_shader_resources)(compiler, &all);
  SPVC(*this, resources_get_resource_list_for_type)(all, type, &list, &count);
  return {list, count};
}

std::vector<spvc_reflected_resource> Session::descriptors() const {
  std::vector<spvc_reflected_resource> all;
  for (const spvc_resource_type type :
       {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_BUFFER,
        SPVC_RESOURCE_TYPE_PUSH_CONSTANT, SPVC_RESOURCE_TYPE_SUBPASS_INPUT,
        SPVC_RESOURCE_TYPE_STORAGE_IMAGE, SPVC_RESOURCE_TYPE_SAMPLED_IMAGE,
        SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS,
        SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE}) {
    const auto list = resources(type);
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

spvc_reflected_resource Session::descriptor(std::string_view name) const {
  for (const spvc_reflected_resource& each : descriptors()) {
    if (each.name == name) return each;
  }
  throw Failure(concat("there is no resource named ", name));
}

const Words& load_shader(const std::string& file) {
  static std::map<std::string, Words> loaded;
  Words& module = loaded[file];
  if (module.empty()) {
    module = read_shader(std::filesystem::path(SMELT_SOURCE_DIR "/tests/spvc/shaders") / file);
  }
  return module;
}

}  // namespace smelt::test
