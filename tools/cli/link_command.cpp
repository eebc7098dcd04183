#include "tools/cli/link_command.hpp"

#include <iostream>

#include "api/option_table.hpp"
#include "tools/cli/file_commands.hpp"
#include "tools/cli/json/json.hpp"
#include "tools/cli/overwrites.hpp"
#include "tools/input/folder.hpp"

namespace smelt::cli {
namespace {

std::optional<Failure> write_each_stage(const Pipeline& pipeline, const Request& request) {
  std::vector<std::string> manifests(pipeline.stages.size());
  std::vector<File> files;
  FileUses uses;
  uses.add_inputs(request.stages);
  uses.add_inputs(request.side_inputs);
  for (std::size_t i = 0; i < pipeline.stages.size(); ++i) {
    const Result& result = pipeline.stages[i];
    const std::string stage(stage_words[std::size_t(result.manifest.stage)]);
    const std::filesystem::path paths[] = {request.output / (stage + ".metal"),
                                           request.output / (stage + ".json")};
    if (auto overwrite = uses.find_overwritten_input(paths)) return overwrite;
    manifests[i] = json::write(result.manifest);
    files.insert(files.end(), {{paths[0], result.msl}, {paths[1], manifests[i]}});
  }
  return write_files(request, files);
}

std::optional<Failure> write_one_file(const Pipeline& pipeline, const Request& request) {
  if (auto overwrite = find_overwrite(request, request.stages)) return overwrite;
  const Combined combined = combine(pipeline.stages);
  if (combined.error)
    return make_failure(request.stages[combined.failed_translation], *combined.error, {});
  const std::string manifests = json::write(combined);
  return write_files(request, {{request.output, combined.msl}, {request.manifest, manifests}});
}

}  // namespace

bool links_into_one_file(const Request& request) {
  constexpr std::string_view msl_extensions[] = {".metal"};
  std::error_code ignored;
  return request.output == "-" || (input::has_extension(request.output, msl_extensions) &&
                                   !std::filesystem::is_directory(request.output, ignored));
}

ExitStatus run_link(const Request& request) {
  std::vector<Shader> shaders;
  std::vector<PipelineStage> stages;
  Request one = request;
  for (const std::filesystem::path& path : request.stages) {
    one.input = path;
    const Shader& shader = shaders.emplace_back(read_shader(one));
    if (shader.failure) return report(shader.failure);
    stages.push_back({shader.words, request.options});
  }
  const Pipeline pipeline = link(stages);
  const auto failure = [&](std::size_t stage, const Error& error) {
    return make_failure(request.stages[stage], error, shaders[stage].words);
  };
  if (pipeline.error) return report(failure(pipeline.failed_stage, *pipeline.error));
  for (std::size_t i = 0; i < stages.size(); ++i) {
    for (const Error& warning : pipeline.stages[i].warnings) {
      std::cerr << format_failure(failure(i, warning), "warning");
    }
  }
  return report(links_into_one_file(request) ? write_one_file(pipeline, one)
                                             : write_each_stage(pipeline, one));
}

}  // namespace smelt::cli
