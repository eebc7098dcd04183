// Runs the built programs from a shell in a scratch folder, as a user does.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <smelt/smelt.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace smelt::tools_test {

struct Ran {
  int status;
  std::string out;
  std::string err;
};

/// The folder starts with a.spvasm, a vertex shader, and its binary a.spv.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  /// The built programs are on the PATH.
  Ran run(const std::string& command) const;
  /// What the command writes to a standard error that is a terminal. It must be short.
  std::string run_on_terminal(const std::string& command) const;

  void write(const std::string& name, std::string_view bytes) const;
  void write_script(const std::string& name, const std::string& body) const;
  std::string read(const std::string& name) const;
  /// Every file below `folder`, hidden ones too, sorted and joined by spaces.
  std::string files(const std::string& folder = ".") const;

  std::filesystem::path root;
};

testing::AssertionResult contains(std::string_view text, std::string_view part);
/// It exited with `status`, printed nothing to standard output, and gave `cause` as the reason.
testing::AssertionResult fails(const Ran& ran, int status, std::string_view cause);

std::string example(const std::string& name);
std::vector<std::uint32_t> words_of(std::string_view assembly);
std::string bytes_of(std::span<const std::uint32_t> words);
std::string swapped_bytes_of(std::span<const std::uint32_t> words);
std::string msl_of(std::string_view assembly, const Options& options = {});
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// A fragment shader whose "%20 = OpFAdd", at line 7 of bad.frag, reads the undefined id %900.
std::string shader_with_undefined_id();
std::string geometry_shader();

}  // namespace smelt::tools_test
