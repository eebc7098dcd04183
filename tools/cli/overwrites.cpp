#include "tools/cli/overwrites.hpp"

namespace smelt::cli {
namespace {

namespace fs = std::filesystem;

support::FileIdentity identify_output(const fs::path& path) {
  return path == "-" ? support::identify_standard_output() : support::identify(path);
}

}  // namespace

void FileUses::add_inputs(std::span<const fs::path> paths) {
  for (const fs::path& path : paths) {
    const support::FileIdentity file =
        path == "-" ? support::identify_standard_input() : support::identify(path);
    if (file.is_replaceable) inputs_.emplace(file, path);
  }
}

void FileUses::add_outputs(std::span<const fs::path> paths) {
  for (const fs::path& path : paths) ++writer_counts_[identify_output(path)];
}

std::optional<Failure> FileUses::find_overwritten_input(std::span<const fs::path> outputs) const {
  for (const fs::path& output : outputs) {
    const auto input = inputs_.find(identify_output(output));
    if (input == inputs_.end()) continue;
    return Failure{.place = display_name(input->second),
                   .cause = "the output is the input itself; choose another path" +
                            (output == "-" ? "" : " instead of '" + output.string() + "'"),
                   .status = ExitStatus::usage};
  }
  return std::nullopt;
}

std::optional<fs::path> FileUses::find_shared_output(std::span<const fs::path> outputs) const {
  for (const fs::path& output : outputs) {
    const auto writers = writer_counts_.find(identify_output(output));
    if (writers != writer_counts_.end() && writers->second > 1) return output;
  }
  return std::nullopt;
}

std::vector<fs::path> outputs_of(const Request& request) {
  std::vector<fs::path> outputs = {request.output, request.manifest, request.log};
  // A JUnit report may follow the text report on standard output.
  if (const fs::path& junit = request.checks.junit; junit != "-" && junit != "/dev/stdout") {
    outputs.push_back(junit);
  }
  std::erase(outputs, fs::path());
  return outputs;
}

std::optional<Failure> find_overwrite(const Request& request, std::span<const fs::path> inputs) {
  const std::vector<fs::path> outputs = outputs_of(request);
  FileUses uses;
  uses.add_inputs(inputs);
  uses.add_inputs(request.side_inputs);
  uses.add_outputs(outputs);
  if (auto failure = uses.find_overwritten_input(outputs)) return failure;
  const std::optional<fs::path> shared = uses.find_shared_output(outputs);
  if (!shared) return std::nullopt;
  const std::string target = *shared == "-" ? "standard output" : "'" + shared->string() + "'";
  return Failure{
      .place = "smelt", .cause = "two outputs would go to " + target, .status = ExitStatus::usage};
}

}  // namespace smelt::cli
