#include "tools/exec/metal/toolchain.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/exec/metal/tokens.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/write.hpp"

namespace smelt::metal {
namespace {

namespace fs = std::filesystem;
using exec::RunError;
using support::concat;

struct Header {
  std::string_view name;
  std::string_view text;
};

/// The files of stdlib/. They are part of the program, so it works wherever it is copied.
constexpr Header headers[] = {
#include "stdlib_headers.inc"
};

constexpr const char* common_flags[] = {
    // C++20 defines signed left shifts that Metal's C++14 does not.
    "-std=c++17",
    // Metal's arithmetic: no doubles, half rounded to half, and conversions that saturate.
    // (-fexcess-precision=16 means the same, but Clang takes it only on x86.)
    "-Xclang", "-cl-single-precision-constant", "-Xclang", "-ffloat16-excess-precision=none",
    "-Xclang", "-fbfloat16-excess-precision=none", "-fsigned-char",
    "-fno-strict-float-cast-overflow",
    // A time limit can strike at any instruction, so even a register's reload needs a line.
    "-gline-tables-only", "-gdwarf-4", "-mllvm", "-use-unknown-locations=Disable",
    // Threadgroup finds a lane's place in the program from its return addresses.
    "-fno-omit-frame-pointer",
    // A fault is traced to its line by these, which Apple's targets leave out by default.
    "-fasynchronous-unwind-tables",
    // The rest is for the library's own code, and for short messages.
    "-fdeclspec", "-fPIC", "-fvisibility=hidden", "-fno-exceptions", "-fno-rtti",
    "-fno-threadsafe-statics", "-w", "-ferror-limit=1", "-fno-caret-diagnostics",
    "-fshow-overloads=best", "-fno-crash-diagnostics"};

constexpr const char* checked_flags[] = {
    "-O0", "-ffp-contract=off", "-fno-strict-aliasing",
    // What is undefined either traps or is conspicuous.
    "-fsanitize=alignment,array-bounds,integer-divide-by-zero,return,shift,signed-integer-overflow",
    "-fsanitize=unreachable", "-fsanitize-minimal-runtime", "-fno-sanitize-recover=all",
    "-fno-sanitize-link-runtime", "-fstrict-flex-arrays=1", "-ftrivial-auto-var-init=pattern"};

constexpr const char* optimized_flags[] = {"-O2", "-DMETAL_CPU_OPTIMIZES",
                                           // The lanes of a quad meet at a derivative only if its
                                           // call is not copied, moved or made a jump.
                                           "-fconvergent-functions", "-fno-optimize-sibling-calls",
                                           "-mllvm", "-disable-block-placement"};

constexpr const char* pch_name = "metal_stdlib.pch";
constexpr std::chrono::seconds clang_time_limit{300};
constexpr const char* install_advice =
    "install Clang 19 or later (on Debian: apt-get install clang-19; on macOS: Apple Clang 17, "
    "which comes with Xcode 16.3, or brew install llvm), or name it in SMELT_CLANG";

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Apple numbers its own releases, and its 17 is the first that is made from Clang 19.
bool is_new_enough(const std::string& version) {
  constexpr std::string_view words = "clang version ";
  const std::size_t at = version.find(words);
  return at != std::string::npos && std::strtoul(version.c_str() + at + words.size(), nullptr,
                                                 10) >= (version.starts_with("Apple ") ? 17 : 19);
}

/// Its name, and what it says of its version. An old one is tried only if there is no other.
std::pair<std::string, std::string> find_clang() {
  std::vector<std::string> names{"clang-19", "clang-20", "clang-21", "clang-22", "clang"};
#ifdef __APPLE__
  // Homebrew keeps its Clang out of PATH.
  names.insert(names.end(), {"/opt/homebrew/opt/llvm/bin/clang", "/usr/local/opt/llvm/bin/clang"});
#endif
  if (const std::string chosen = environment("SMELT_CLANG"); !chosen.empty()) names = {chosen};
  std::optional<std::pair<std::string, std::string>> old;
  for (const std::string& name : names) {
    const support::Child clang = support::run_program({name, "--version"}, clang_time_limit);
    if (!clang.succeeded()) continue;
    if (is_new_enough(clang.messages)) return {name, clang.messages};
    if (!old) old = {name, clang.messages};
  }
  if (old) return *old;
  throw RunError(
      RunError::Cause::missing_tool,
      concat("running MSL needs Clang, and '", names.front(), "' cannot be run; ", install_advice));
}

/// Named for all that goes into the precompiled header, so that it is never stale.
fs::path cache_folder(std::string ingredients, const std::vector<std::string>& command) {
  for (const std::string& word : command) ingredients += word;
  for (const Header& header : headers) ingredients += header.text;
  fs::path cache = environment("XDG_CACHE_HOME");
  if (cache.empty()) cache = fs::path("/") / environment("HOME") / ".cache";
  return fs::absolute(cache) / "smelt" / concat(std::hex, std::hash<std::string>{}(ingredients));
}

void require_written(const std::error_code& error, const fs::path& folder) {
  if (!error) return;
  throw RunError(RunError::Cause::missing_tool,
                 concat("cannot write to the cache folder '", folder.string(),
                        "': ", error.message(), "; set XDG_CACHE_HOME to a folder of your own"));
}

/// Keeps other processes from filling the same cache folder at the same time.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : file_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(file_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(file_); }

 private:
  int file_;
};

support::Child run_clang(std::vector<std::string> command,
                         const std::vector<std::string>& arguments) {
  command.insert(command.end(), arguments.begin(), arguments.end());
  return support::run_program(std::move(command), clang_time_limit);
}

/// Which lanes take part in such a call depends on the order of the code, which -O2 does not keep.
bool is_subgroup_function(Token name) {
  return (name.starts_with("simd_") || name.starts_with("quad_")) &&
         name != "simd_is_helper_thread";
}

/// smelt writes this pragma exactly when the manifest says `needs_safe_math`.
bool turns_fast_math_off(Token directive) {
  if (!directive.starts_with('#')) return false;
  const std::vector<Token> words = tokenize(directive.substr(1));
  return std::ranges::count(words, "math_mode") != 0 && std::ranges::count(words, "fast") == 0;
}

}  // namespace

Toolchain::Toolchain(Build build) : build_(build) {
  const auto [clang, version] = find_clang();
  using Flags = std::span<const char* const>;
  command_ = {clang};
  for (const Flags flags :
       {Flags(common_flags),
        build == Build::checked ? Flags(checked_flags) : Flags(optimized_flags)}) {
    command_.insert(command_.end(), flags.begin(), flags.end());
  }
  if (build == Build::optimized) command_.emplace_back("-ffast-math");
  folder_ = cache_folder(version, command_);
  std::error_code error;
  fs::create_directories(folder_, error);
  require_written(error, folder_);
  const FolderLock lock(folder_);
  if (fs::exists(folder_ / pch_name)) return;
  for (const Header& header : headers) {
    require_written(support::write_file(folder_ / header.name, header.text), folder_);
  }
  const support::Child compiled =
      run_clang(command_, {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-x",
                           "c++-header", folder_ / "metal_stdlib", "-o", folder_ / pch_name});
  if (!compiled.succeeded()) {
    throw RunError(RunError::Cause::missing_tool,
                   concat("'", clang, "' cannot compile the runtime; ", install_advice, "\n",
                          version.substr(0, version.find('\n')), "\n", compiled.messages));
  }
}

Toolchain Toolchain::suited_to(std::string_view msl) const {
  if (build_ == Build::checked) return *this;
  const std::vector<Token> tokens = tokenize(msl);
  const auto is_subgroup_call = [](Token name, Token next) {
    return next == "(" && is_subgroup_function(name);
  };
  if (std::ranges::adjacent_find(tokens, is_subgroup_call) != tokens.end())
    return Toolchain(Build::checked);
  // The pragma alone would not reach the precompiled library, which has the vectors' operators.
  if (std::ranges::any_of(tokens, turns_fast_math_off))
    return Toolchain(Build::optimized_with_safe_math);
  return *this;
}

support::Child Toolchain::build(const std::string& source, const std::string& library) const {
  return run_clang(command_,
                   {"-include-pch", folder_ / pch_name, "-shared", "-o", library, source, "-lm"});
}

}  // namespace smelt::metal
