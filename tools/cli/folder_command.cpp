#include "tools/cli/folder_command.hpp"

#include <algorithm>
#include <iostream>
#include <unordered_map>
#include <vector>

#include "tools/cli/file_commands.hpp"
#include "tools/cli/msl_version.hpp"
#include "tools/cli/overwrites.hpp"
#include "tools/cli/summary.hpp"
#include "tools/input/folder.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/printable.hpp"
#include "tools/support/shortage.hpp"

namespace smelt::cli {
namespace {

namespace fs = std::filesystem;

struct Plan {
  std::vector<Request> files;
  std::vector<Failure> failures;
};

Request request_for(const fs::path& shader, const Request& folder) {
  fs::path relative = shader.lexically_relative(folder.input);
  // The stages of a Direct3D 9 effect are commonly a.vso and a.pso.
  constexpr std::string_view stage_extensions[] = {".vso", ".pso"};
  if (!input::has_extension(shader, stage_extensions)) relative.replace_extension();
  const auto below = [&](const fs::path& root, const char* extension) {
    return root.empty() ? root : (root / relative).concat(extension);
  };
  Request file = folder;
  file.writes_only_changes = true;
  file.input = shader;
  file.output = below(folder.output, ".metal");
  file.manifest = below(folder.manifest, ".json");
  file.log = below(folder.log, ".log");
  return file;
}

Plan make_plan(const Request& folder) {
  const input::Listing listing = input::find_files(folder.input, input::shader_extensions);
  Plan plan;
  for (const auto& [path, error] : listing.unreadable) {
    plan.failures.push_back({path.string(), "cannot read the folder: " + error.message()});
  }
  FileUses uses;
  uses.add_inputs(listing.files);
  uses.add_inputs(folder.side_inputs);
  for (const fs::path& shader : listing.files)
    uses.add_outputs(outputs_of(request_for(shader, folder)));
  for (const fs::path& shader : listing.files) {
    Request file = request_for(shader, folder);
    const std::vector<fs::path> outputs = outputs_of(file);
    if (const std::optional<Failure> failure = uses.find_overwritten_input(outputs)) {
      plan.failures.push_back(*failure);
    } else if (const std::optional<fs::path> shared = uses.find_shared_output(outputs)) {
      plan.failures.push_back({shader.string(), "more than one input would be written to '" +
                                                    shared->string() + "'; rename one"});
    } else {
      plan.files.push_back(std::move(file));
    }
  }
  return plan;
}

Outcome translate_or_run_short(const Request& file) try {
  return translate_file(file);
} catch (const std::exception& error) {
  const char* const cause = support::shortage_cause(error);
  if (cause == nullptr) throw;
  return {Failure{file.input.string(), cause}};
}

bool ran_short(const Outcome& outcome) {
  return outcome.failure && (outcome.failure->cause == "out of memory" ||
                             support::mentions_shortage(outcome.failure->cause));
}

std::vector<Outcome> translate_all(const std::vector<Request>& files, unsigned threads) {
  std::vector<std::optional<Outcome>> tries(files.size());
  support::for_each_with_progress(files.size(), threads, [&](std::size_t index) {
    try {
      tries[index] = translate_or_run_short(files[index]);
    } catch (const std::bad_alloc&) {
      tries[index].reset();  // There was not even memory to describe the failure.
    }
  });
  // The threads may have taken what a file lacked, so it gets another try now that they are gone.
  std::vector<Outcome> outcomes;
  for (std::size_t index = 0; index < files.size(); ++index) {
    std::optional<Outcome>& first = tries[index];
    outcomes.push_back(first && !ran_short(*first) ? std::move(*first)
                                                   : translate_or_run_short(files[index]));
  }
  return outcomes;
}

/// Prints each set of outputs with the same MSL, a path to a line, with a blank line after it.
void list_identical(const std::vector<Request>& files, const std::vector<Outcome>& outcomes) {
  std::unordered_map<std::string_view, std::size_t> set_by_msl;
  std::vector<std::vector<fs::path>> sets;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (outcomes[i].failure) continue;
    const auto [found, is_new] = set_by_msl.try_emplace(outcomes[i].msl, sets.size());
    (is_new ? sets.emplace_back() : sets[found->second]).push_back(files[i].output);
  }
  std::size_t repeats = 0;
  for (const std::vector<fs::path>& set : sets) {
    if (set.size() == 1) continue;
    for (const fs::path& path : set) std::cout << support::printable(path.string()) << '\n';
    std::cout << '\n';
    repeats += set.size() - 1;
  }
  std::cout << std::flush;
  std::cerr << repeats << (repeats == 1 ? " output repeats" : " outputs repeat") << " another.\n";
}

ExitStatus summarize(const std::vector<Outcome>& outcomes, std::vector<Failure> failures) {
  std::size_t translated = 0;
  std::uint32_t msl_version = 0;
  for (const Outcome& outcome : outcomes) {
    std::cerr << outcome.warnings;
    if (outcome.failure) {
      failures.push_back(*outcome.failure);
    } else {
      ++translated;
      msl_version = std::max(msl_version, outcome.msl_version);
    }
  }
  std::cerr << format_by_cause(failures);
  if (translated != 0) {
    std::cerr << "The output needs MSL " << format_msl_version(msl_version) << " or later.\n";
  }
  std::cerr << translated << " translated, " << failures.size() << " failed\n";
  return failures.empty() ? ExitStatus::done
                          : std::ranges::max(failures, {}, &Failure::status).status;
}

/// As in ".spv, .spvasm or .dxbc".
std::string list_shader_extensions() {
  std::string list;
  for (const std::string_view& each : input::shader_extensions) {
    const bool is_last = &each == &input::shader_extensions.back();
    list.append(list.empty() ? "" : is_last ? " or " : ", ").append(each);
  }
  return list;
}

ExitStatus refuse_folder(const fs::path& folder, const std::string& cause) {
  std::cerr << format_failure({folder.string(), cause});
  return ExitStatus::refused;
}

}  // namespace

ExitStatus run_translate_folder(const Request& request) {
  Plan plan = make_plan(request);
  if (plan.files.empty() && plan.failures.empty()) {
    return refuse_folder(request.input, "the folder has no " + list_shader_extensions() + " files");
  }
  std::error_code error;
  fs::create_directories(request.output, error);
  if (error) return refuse_folder(request.output, "cannot make the folder: " + error.message());
  const std::vector<Outcome> outcomes = translate_all(plan.files, request.jobs);
  if (request.lists_identical) list_identical(plan.files, outcomes);
  return summarize(outcomes, std::move(plan.failures));
}

}  // namespace smelt::cli
