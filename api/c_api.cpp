// The C API: each handle owns a C++ value, and C structures that point into it.
#include <smelt/smelt.h>

#include <memory>
#include <smelt/smelt.hpp>
#include <utility>

#include "api/c_options.hpp"
#include "api/c_views.hpp"
#include "api/link.hpp"

using namespace smelt::c_message;
using smelt::c_views::view;

namespace {

using namespace smelt;

template <typename Item>
const Item* at(const std::vector<Item>& items, std::size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}
template <typename Item>
const Item* at(const std::vector<std::vector<Item>>& lists, std::size_t list, std::size_t index) {
  return list < lists.size() ? at(lists[list], index) : nullptr;
}

/// A caller that does not check for a NULL result must still see a failure.
constexpr smelt_error null_handle{
    SMELT_ERROR_LIMIT, "the handle is NULL, as it is when memory runs out", "", 0, "", 0};

const char* text_at(const std::vector<std::string>& texts, std::size_t index) {
  return index < texts.size() ? texts[index].c_str() : nullptr;
}

template <typename Handle>
const smelt_error* error_of(const Handle* handle) {
  if (handle == nullptr) {
    return &null_handle;
  }
  return handle->value.ok() ? nullptr : &handle->error;
}

template <typename Handle>
bool succeeded(const Handle* handle) {
  return error_of(handle) == nullptr;
}

std::span<const std::uint32_t> module_at(const std::uint32_t* words, std::size_t count) {
  return {words, words != nullptr ? count : 0};
}

}  // namespace

struct smelt_result {
  Options options;
  Result value;
  smelt_error error = value.error ? view(*value.error) : smelt_error{};
  smelt_manifest manifest = view(value.manifest);
  std::vector<smelt_error> warnings = view(value.warnings);
  std::vector<smelt_bound_resource> resources = view(value.manifest.resources);
  std::vector<smelt_argument_buffer> argument_buffers = view(value.manifest.argument_buffers);
  std::vector<smelt_stage_variable> inputs = view(value.manifest.inputs);
  std::vector<smelt_stage_variable> outputs = view(value.manifest.outputs);
  std::vector<smelt_constant_use> constants = view(value.manifest.constants);
};

struct smelt_combined {
  Combined value;
  smelt_error error = value.error ? view(*value.error) : smelt_error{};
  /// A result points into itself, so it cannot move.
  std::vector<std::unique_ptr<smelt_result>> results{};
};

struct smelt_reflection {
  Reflection value;
  smelt_error error = value.error ? view(*value.error) : smelt_error{};
  std::vector<smelt_entry_point> entry_points = view(value.entry_points);
  std::vector<std::vector<smelt_variable>> inputs =
      view(value.entry_points, &Reflection::EntryPoint::inputs);
  std::vector<std::vector<smelt_variable>> outputs =
      view(value.entry_points, &Reflection::EntryPoint::outputs);
  std::vector<std::vector<smelt_execution_mode>> execution_modes =
      view(value.entry_points, &Reflection::EntryPoint::execution_modes);
  std::vector<smelt_resource> resources = view(value.resources);
  std::vector<smelt_constant> constants = view(value.constants);
  std::vector<smelt_type> types = view(value.types);
  std::vector<std::vector<smelt_member>> members = view(value.types, &Reflection::Type::members);
};

const char* smelt_version() { return SMELT_VERSION; }

const char* smelt_options_match(smelt_options* options, const smelt_result* before) try {
  if (options == nullptr) {
    return null_options;
  }
  if (!succeeded(before) || !has_varyings(before->value.manifest.stage)) {
    return "this is not the translation of a vertex shader, or of another that has varyings";
  }
  follow(before->value.manifest, options->value);
  return nullptr;
} catch (const std::bad_alloc&) {
  return out_of_memory;
}

smelt_result* smelt_translate(const uint32_t* words, size_t word_count,
                              const smelt_options* options) try {
  const Options wanted = options != nullptr ? options->value : Options{};
  return new smelt_result{wanted, translate(module_at(words, word_count), wanted)};
} catch (const std::bad_alloc&) {
  return nullptr;
}
void smelt_result_free(smelt_result* result) { delete result; }

uint32_t smelt_link(const smelt_pipeline_stage* stages, size_t count, smelt_result** results) try {
  std::fill_n(results, count, nullptr);
  std::vector<PipelineStage> given;
  for (const smelt_pipeline_stage& each : std::span(stages, count)) {
    given.push_back({module_at(each.words, each.word_count),
                     each.options != nullptr ? each.options->value : Options{}});
  }
  Pipeline linked = smelt::link(given);
  for (std::size_t i = 0; i < count; ++i) {
    results[i] = linked.ok() ? new smelt_result{linked.options[i], std::move(linked.stages[i])}
                             : new smelt_result{{}, {linked.error}};
  }
  return linked.ok() ? SMELT_NONE : static_cast<uint32_t>(linked.failed_stage);
} catch (const std::bad_alloc&) {
  for (smelt_result*& result : std::span(results, count)) {
    delete std::exchange(result, nullptr);
  }
  return 0;
}

const smelt_error* smelt_result_error(const smelt_result* result) { return error_of(result); }
const char* smelt_result_msl(const smelt_result* result) {
  return succeeded(result) ? result->value.msl.c_str() : nullptr;
}
const smelt_manifest* smelt_result_manifest(const smelt_result* result) {
  return succeeded(result) ? &result->manifest : nullptr;
}
const char* smelt_result_log(const smelt_result* result) {
  return result != nullptr ? result->value.log.c_str() : "";
}
const smelt_error* smelt_result_warning(const smelt_result* result, size_t index) {
  return result != nullptr ? at(result->warnings, index) : nullptr;
}
const smelt_bound_resource* smelt_result_resource(const smelt_result* result, size_t index) {
  return result != nullptr ? at(result->resources, index) : nullptr;
}
const smelt_argument_buffer* smelt_result_argument_buffer(const smelt_result* result,
                                                          size_t index) {
  return result != nullptr ? at(result->argument_buffers, index) : nullptr;
}
const smelt_stage_variable* smelt_result_input(const smelt_result* result, size_t index) {
  return result != nullptr ? at(result->inputs, index) : nullptr;
}
const smelt_stage_variable* smelt_result_output(const smelt_result* result, size_t index) {
  return result != nullptr ? at(result->outputs, index) : nullptr;
}
const smelt_constant_use* smelt_result_constant(const smelt_result* result, size_t index) {
  return result != nullptr ? at(result->constants, index) : nullptr;
}
const char* smelt_result_builtin_input(const smelt_result* result, size_t index) {
  return result != nullptr ? text_at(result->value.manifest.builtin_inputs, index) : nullptr;
}
const char* smelt_result_builtin_output(const smelt_result* result, size_t index) {
  return result != nullptr ? text_at(result->value.manifest.builtin_outputs, index) : nullptr;
}
const char* smelt_result_workaround(const smelt_result* result, size_t index) {
  return result != nullptr ? text_at(result->value.manifest.workarounds, index) : nullptr;
}

int smelt_result_is_reusable(const smelt_result* result, const smelt_options* wanted) {
  const Options usual;
  return succeeded(result) && is_reusable(result->value.manifest, result->options,
                                          wanted != nullptr ? wanted->value : usual);
}

smelt_combined* smelt_combine(smelt_result* const* translations, size_t count) try {
  const std::span given(translations, translations != nullptr ? count : 0);
  std::vector<Result> values;
  for (const smelt_result* each : given) {
    values.push_back(each != nullptr ? each->value
                                     : Result{Error{ErrorKind::limit, null_handle.message}});
  }
  std::unique_ptr<smelt_combined> combined(new smelt_combined{combine(values)});
  for (std::size_t i = 0; i < combined->value.manifests.size(); ++i) {
    Result part{.manifest = std::move(combined->value.manifests[i])};
    combined->results.emplace_back().reset(new smelt_result{given[i]->options, std::move(part)});
  }
  return combined.release();
} catch (const std::bad_alloc&) {
  return nullptr;
}
void smelt_combined_free(smelt_combined* combined) { delete combined; }

const smelt_error* smelt_combined_error(const smelt_combined* combined) {
  return error_of(combined);
}
uint32_t smelt_combined_failed_translation(const smelt_combined* combined) {
  if (succeeded(combined)) {
    return SMELT_NONE;
  }
  return combined != nullptr ? static_cast<uint32_t>(combined->value.failed_translation) : 0;
}
const char* smelt_combined_msl(const smelt_combined* combined) {
  return succeeded(combined) ? combined->value.msl.c_str() : nullptr;
}
const smelt_result* smelt_combined_result(const smelt_combined* combined, size_t index) {
  const auto* const result = combined != nullptr ? at(combined->results, index) : nullptr;
  return result != nullptr ? result->get() : nullptr;
}

smelt_reflection* smelt_reflect(const uint32_t* words, size_t word_count) try {
  return new smelt_reflection{reflect(module_at(words, word_count))};
} catch (const std::bad_alloc&) {
  return nullptr;
}
void smelt_reflection_free(smelt_reflection* reflection) { delete reflection; }

const smelt_error* smelt_reflection_error(const smelt_reflection* reflection) {
  return error_of(reflection);
}
const smelt_entry_point* smelt_reflection_entry_point(const smelt_reflection* reflection,
                                                      size_t index) {
  return reflection != nullptr ? at(reflection->entry_points, index) : nullptr;
}
const smelt_variable* smelt_reflection_input(const smelt_reflection* reflection, size_t entry_point,
                                             size_t index) {
  return reflection != nullptr ? at(reflection->inputs, entry_point, index) : nullptr;
}
const smelt_variable* smelt_reflection_output(const smelt_reflection* reflection,
                                              size_t entry_point, size_t index) {
  return reflection != nullptr ? at(reflection->outputs, entry_point, index) : nullptr;
}
const smelt_execution_mode* smelt_reflection_execution_mode(const smelt_reflection* reflection,
                                                            size_t entry_point, size_t index) {
  return reflection != nullptr ? at(reflection->execution_modes, entry_point, index) : nullptr;
}
const smelt_resource* smelt_reflection_resource(const smelt_reflection* reflection, size_t index) {
  return reflection != nullptr ? at(reflection->resources, index) : nullptr;
}
const smelt_constant* smelt_reflection_constant(const smelt_reflection* reflection, size_t index) {
  return reflection != nullptr ? at(reflection->constants, index) : nullptr;
}
const smelt_type* smelt_reflection_type(const smelt_reflection* reflection, size_t index) {
  return reflection != nullptr ? at(reflection->types, index) : nullptr;
}
const smelt_member* smelt_reflection_member(const smelt_reflection* reflection, size_t type,
                                            size_t index) {
  return reflection != nullptr ? at(reflection->members, type, index) : nullptr;
}
