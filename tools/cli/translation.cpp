#include "tools/cli/translation.hpp"

#include "tools/cli/json/json.hpp"
#include "tools/support/concat.hpp"

namespace smelt::cli {
namespace {

using Words = std::span<const std::uint32_t>;

/// A folder holds vertex shaders too, whose attributes must not take the formats of varyings.
Result translate_with_match(Words words, const Request& request) {
  Result matched = translate(words, request.options);
  if (!request.match || (matched.ok() && matched.manifest.stage != Stage::vertex)) return matched;
  Options options = request.options;
  options.inputs = inputs_without_match(request);
  Result plain = translate(words, options);
  return plain.ok() && plain.manifest.stage == Stage::vertex ? std::move(plain)
                                                             : std::move(matched);
}

Translation translate_one_entry_point(Words words, const Request& request) {
  Translation one{translate_with_match(words, request)};
  if (one.result.ok() && !request.manifest.empty()) one.manifest = json::write(one.result.manifest);
  return one;
}

Result translate_listed(Words words, std::span<const Reflection::EntryPoint> entries,
                        std::size_t index, Request request) {
  const Reflection::EntryPoint& entry = entries[index];
  if (!entry.stage) {
    return {Error{ErrorKind::unsupported,
                  support::concat("smelt does not translate ", entry.execution_model,
                                  " shaders; choose the others with --stage or --entry")}};
  }
  // In the options, an empty name asks for the first of the stage.
  if (entry.name.empty() &&
      std::ranges::count(entries.first(index), entry.stage, &Reflection::EntryPoint::stage) != 0) {
    return {
        Error{ErrorKind::unsupported, "its name is empty, so it cannot be chosen; give it one"}};
  }
  request.options.entry_point = entry.name;
  request.options.stage = entry.stage;
  return translate_with_match(words, request);
}

/// --entry and --stage narrow the choice.
Translation translate_all_entry_points(Words words, const Request& request) {
  const Options& options = request.options;
  Reflection reflection = reflect(words);
  if (reflection.error) return {{std::move(reflection.error)}};
  std::vector<Reflection::EntryPoint>& entries = reflection.entry_points;
  std::erase_if(entries, [&](const Reflection::EntryPoint& entry) {
    return (options.stage && entry.stage != options.stage) ||
           (!options.entry_point.empty() && entry.name != options.entry_point);
  });
  // The library says what was asked for, and what the module has.
  if (entries.empty()) return translate_one_entry_point(words, request);

  Result all;
  const auto in_entry_point = [&](std::size_t index, Error error) {
    error.message.insert(0, "in the entry point '" + entries[index].name + "': ");
    return error;
  };
  std::vector<Result> results;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Result& result = results.emplace_back(translate_listed(words, entries, i, request));
    all.log += result.log;
    if (result.error) return {{.error = in_entry_point(i, *result.error), .log = all.log}};
    for (const Error& warning : result.warnings) all.warnings.push_back(in_entry_point(i, warning));
  }
  Combined combined = combine(results);
  if (combined.error) {
    return {
        {.error = in_entry_point(combined.failed_translation, *combined.error), .log = all.log}};
  }
  all.msl = std::move(combined.msl);
  all.manifest = combined.manifests.front();
  return {std::move(all), request.manifest.empty() ? "" : json::write(combined)};
}

}  // namespace

Translation translate_module(Words words, const Request& request) {
  return request.takes_all_entry_points ? translate_all_entry_points(words, request)
                                        : translate_one_entry_point(words, request);
}

}  // namespace smelt::cli
