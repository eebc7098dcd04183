#include "msl/combine/combine.hpp"

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "msl/combine/group_names.hpp"
#include "msl/combine/groups.hpp"
#include "msl/combine/preamble.hpp"

namespace smelt::msl::combine {
namespace {

using GroupNames = std::span<const std::string>;

std::string write_file(std::span<const Source> sources, GroupNames names) {
  const Preamble preamble = merge_preambles(sources);
  std::string text = preamble.start;
  std::vector<bool> is_written(names.size());
  const auto write_shader = [&](const Source& source) {
    const auto final_name = [&](const Reference& reference) -> const std::string& {
      return names[source.definitions[reference.target].group];
    };
    bool needs_blank_line = false;
    for (const Definition& definition : source.definitions) {
      needs_blank_line |= definition.follows_blank_line;
      if (!is_written[definition.group]) {
        is_written[definition.group] = true;
        text += std::exchange(needs_blank_line, false) ? "\n" : "";
        append_respelled(definition, final_name, text);
        text += '\n';
      }
    }
  };
  for (const bool is_safe : {true, false}) {
    text += is_safe ? "" : preamble.before_fast_shaders;
    for (const Source& source : sources) {
      if (source.manifest->needs_safe_math == is_safe) {
        write_shader(source);
      }
    }
  }
  return text + preamble.after_fast_shaders;
}

Manifest renamed_manifest(const Source& source, GroupNames names) {
  std::map<std::string_view, std::string_view> final_names;
  for (const Definition& definition : source.definitions) {
    final_names.emplace(definition.name, names[definition.group]);
  }
  Manifest manifest = *source.manifest;
  manifest.entry_point = final_names[source.manifest->entry_point];
  for (ConstantUse& constant : manifest.constants) {
    if (const auto found = final_names.find(constant.name);
        found != final_names.end() && constant.form == ConstantForm::function_constant) {
      constant.name = found->second;
    }
  }
  return manifest;
}

/// A file is compiled once, so every manifest must ask for all that any of its shaders needs.
void share_compile_options(std::span<Manifest> manifests) {
  const auto share = [&](auto Manifest::* option) {
    const auto strictest = (*std::ranges::max_element(manifests, {}, option)).*option;
    for (Manifest& manifest : manifests) {
      manifest.*option = strictest;
    }
  };
  share(&Manifest::msl_version);
  share(&Manifest::math_mode);
  share(&Manifest::needs_safe_math);
  share(&Manifest::needs_invariance);
  share(&Manifest::needs_logging);
}

}  // namespace

void Combiner::add(std::string_view msl, const Manifest& manifest) {
  for (const ConstantUse& constant : manifest.constants) {
    if (constant.form != ConstantForm::function_constant) {
      continue;
    }
    const ConstantUse& first = *function_constants_.emplace(constant.id, &constant).first->second;
    if (first.type != constant.type) {
      fail(Cause::options, no_origin, "function constant ", constant.id, " is the ", constant.type,
           " '", constant.name, "' here, and the ", first.type, " '", first.name,
           "' in an earlier shader, but one file can declare it only once; give one another id, "
           "fix its value with --spec-constant, or keep the shaders in separate files");
    }
  }
  sources_.push_back(read_source(msl, manifest));
}

Combiner::File Combiner::finish() && {
  const std::size_t group_count = group_definitions(sources_);
  const std::vector<std::string> names = name_groups(sources_, group_count);
  File file{write_file(sources_, names), {}};
  for (const Source& source : sources_) {
    file.manifests.push_back(renamed_manifest(source, names));
  }
  share_compile_options(file.manifests);
  return file;
}

}  // namespace smelt::msl::combine
