#include "msl/combine/group_names.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "msl/combine/groups.hpp"
#include "msl/plan/reserved.hpp"

namespace smelt::msl::combine {
namespace {

/// By `Stage`.
constexpr std::string_view stage_suffixes[] = {"vert", "frag", "comp", "tesc",
                                               "tese", "task", "mesh"};
static_assert(std::size(stage_suffixes) == std::size_t(Stage::mesh) + 1);

std::string with_stage(std::string_view name, const Source& source) {
  // C++ reserves names with two underscores in a row.
  return concatenate(name, name.ends_with('_') ? "" : "_",
                     stage_suffixes[std::size_t(source.manifest->stage)]);
}

class GroupNamer {
 public:
  GroupNamer(std::span<const Source> sources, std::size_t group_count)
      : sources_(sources), users_(group_count), names_(group_count) {
    for (const Source& source : sources) {
      for (const Definition& definition : source.definitions) {
        users_[definition.group].push_back({&source, definition.name});
      }
    }
  }

  std::vector<std::string> run() && {
    name_entry_points();
    for (const Source& source : sources_) {
      const std::string& entry_point = names_[source.definitions.back().group];
      for (const Definition& definition : source.definitions) {
        if (definition.name.empty() || !names_[definition.group].empty()) {
          continue;
        }
        const std::string_view suffix = interface_suffix(source, definition);
        const std::string wanted =
            suffix.empty() ? std::string(definition.name) : concatenate(entry_point, suffix);
        if (!take(definition.group, wanted)) {
          take_or_number(definition.group, with_stage(wanted, source));
        }
      }
    }
    return std::move(names_);
  }

 private:
  struct User {
    const Source* source;
    std::string_view own_name;
  };

  void name_entry_points() {
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const Source& source : sources_) {
      ++counts[source.definitions.back().name];
    }
    for (const Source& source : sources_) {
      if (const Definition& entry = source.definitions.back(); counts[entry.name] == 1) {
        take(entry.group, std::string(entry.name));
      }
    }
    for (const Source& source : sources_) {
      if (const Definition& entry = source.definitions.back(); names_[entry.group].empty()) {
        take_or_number(entry.group, with_stage(entry.name, source));
      }
    }
  }

  bool take(std::size_t group, const std::string& name) {
    const auto could_be_hidden = [&](const User& user) {
      return user.own_name != name && user.source->other_words.contains(name);
    };
    if (how_reserved(name, hash_of(name)) != Reserved::nowhere ||
        std::ranges::any_of(users_[group], could_be_hidden) || !taken_.insert(name).second) {
      return false;
    }
    names_[group] = name;
    return true;
  }

  void take_or_number(std::size_t group, const std::string& stem) {
    for (std::string name = stem; !take(group, name);) {
      name = concatenate(stem, '_', ++last_numbers_[stem]);
    }
  }

  std::span<const Source> sources_;
  std::vector<std::vector<User>> users_;
  std::vector<std::string> names_;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::size_t> last_numbers_;
};

}  // namespace

std::vector<std::string> name_groups(std::span<const Source> sources, std::size_t group_count) {
  return GroupNamer(sources, group_count).run();
}

}  // namespace smelt::msl::combine
