// Equal text is not enough: two functions may read the same and call different functions of one
// name. So definitions are first grouped by their text, and groups are then split until the members
// of each refer to the same groups. That also settles structures that point to one another.
#include "msl/combine/groups.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace smelt::msl::combine {
namespace {

std::string_view without_digits(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// The name without what smelt has added to it, which differs from one entry point to the next.
std::string_view stem_of(const Source& source, const Definition& definition) {
  if (const std::string_view suffix = interface_suffix(source, definition); !suffix.empty()) {
    return suffix;
  }
  constexpr std::string_view made_up[] = {"function", "table", "Struct", "Buffer"};
  std::string_view name = definition.name;
  if (const std::string_view repeated = without_digits(name); repeated.ends_with('_')) {
    name = repeated.substr(0, repeated.size() - 1);
  }
  return std::ranges::count(made_up, without_digits(name)) != 0 ? without_digits(name) : name;
}

std::size_t group_by_text(std::span<Source> sources) {
  std::unordered_map<std::string, std::size_t> groups;
  for (Source& source : sources) {
    std::unordered_map<std::string_view, std::uint32_t> constant_ids;
    for (const ConstantUse& constant : source.manifest->constants) {
      if (constant.form == ConstantForm::function_constant) {
        constant_ids.emplace(constant.name, constant.id);
      }
    }
    std::unordered_map<std::string, std::size_t> repeats;
    for (Definition& definition : source.definitions) {
      std::string key;
      if (&definition == &source.definitions.back()) {
        key = concatenate("entry point ", groups.size());
      } else if (const auto id = constant_ids.find(definition.name); id != constant_ids.end()) {
        key = concatenate("function constant ", id->second);
      } else {
        key = concatenate(stem_of(source, definition), '\n');
        append_respelled(definition, [](const Reference&) { return "@"; }, key);
        // Two names of one shader must stay two, since a local may hide either.
        key += definition.name.empty() ? "" : std::to_string(repeats[key]++);
      }
      definition.group = groups.try_emplace(std::move(key), groups.size()).first->second;
    }
  }
  return groups.size();
}

/// Nearly every reference leads backward, to a group that has been split already, so that one
/// round does most of the work.
std::size_t split_by_references(std::span<Source> sources) {
  std::map<std::vector<std::size_t>, std::size_t> groups;
  for (Source& source : sources) {
    for (std::size_t i = 0; i < source.definitions.size(); ++i) {
      Definition& definition = source.definitions[i];
      std::vector<std::size_t> key{definition.group};
      for (const Reference& reference : definition.references) {
        // This round's numbers and the last one's must not be confused.
        key.push_back(2 * source.definitions[reference.target].group +
                      (reference.target < i ? 1 : 0));
      }
      definition.group = groups.try_emplace(std::move(key), groups.size()).first->second;
    }
  }
  return groups.size();
}

}  // namespace

std::string_view interface_suffix(const Source& source, const Definition& definition) {
  constexpr std::string_view suffixes[] = {"_in", "_out", "_primitive", "_set"};
  const std::string_view entry_point = source.definitions.back().name;
  if (!definition.name.starts_with(entry_point) || !definition.text.starts_with("struct ")) {
    return {};
  }
  const std::string_view suffix = definition.name.substr(entry_point.size());
  return std::ranges::count(suffixes, without_digits(suffix)) != 0 ? suffix : std::string_view();
}

std::size_t group_definitions(std::span<Source> sources) {
  std::size_t count = group_by_text(sources);
  for (std::size_t before = 0; count != before;) {
    before = std::exchange(count, split_by_references(sources));
  }
  return count;
}

}  // namespace smelt::msl::combine
