#include "msl/plan/names.hpp"

#include <algorithm>
#include <functional>

#include "msl/plan/layout.hpp"

namespace smelt::msl {
namespace {

constexpr std::size_t longest_name = 200;

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

/// For each byte: itself if it is a letter or a digit, else an underscore.
constexpr auto in_identifier = [] {
  std::array<char, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const auto letter = static_cast<char>(byte);
    table[byte] = is_letter(letter) || is_digit(letter) ? letter : '_';
  }
  return table;
}();

/// DXC marks its own names.
std::string_view without_compiler_marks(std::string_view name) {
  using namespace std::string_view_literals;
  const auto remove = [&](std::string_view mark) {
    if (name.size() > mark.size() && name[0] == mark[0] && name.starts_with(mark)) {
      name.remove_prefix(mark.size());
    }
  };
  remove("in.var."sv);
  remove("out.var."sv);
  remove("param.var."sv);
  remove("src."sv);
  remove("@"sv);
  return name;
}

bool is_reserved(std::string_view word, std::uint32_t hash, Scope scope) {
  const Reserved least = scope == Scope::member   ? Reserved::everywhere
                         : scope < Scope::program ? Reserved::outside_structures
                                                  : Reserved::at_program_scope;
  return may_be_reserved(word, hash) && how_reserved(word, hash) >= least;
}

}  // namespace

Names::Names(const nir::Module& module)
    : module_(module),
      pool_(512 + 2 * std::size_t{module.nodes.size()} + 16 * module.members.size()),
      by_node_(module.nodes.size()),
      by_member_(module.members.size()) {
  const std::size_t expected = module.names.size() + module.functions.size() +
                               std::min<std::size_t>(module.members.size(), 64) + 8;
  entries_.reserve(expected);
  slots_.resize(std::bit_ceil(2 * expected));
}

void Names::begin_function() {
  ++function_;
  temporaries_ = 0;
}

Name Names::claim(const NameHint& hint, Scope scope) {
  const auto start = static_cast<std::uint32_t>(pool_.size());
  if (!hint.given.empty() && append_identifier(hint.given)) {
    return settle(without_reserved_prefix(start, scope), scope);
  }
  if (hint.number != no_index) {
    pool_ << hint.stem << hint.number;
  } else if (!hint.stem.empty()) {
    pool_ << hint.stem;
  } else {
    return temporary();
  }
  return settle(start, scope);
}

Name Names::claim_beside(Name other, std::string_view suffix, Scope scope) {
  const auto start = static_cast<std::uint32_t>(pool_.size());
  append_copy(other);
  pool_ << suffix.substr(pool_.view().ends_with('_') && suffix.starts_with('_') ? 1 : 0);
  return settle(start, scope);
}

Name Names::claim_after_type(std::string_view type_name, const NameHint& fallback) {
  // DXC starts the names of its types so.
  constexpr std::string_view mark = "type.";
  std::string name(type_name.substr(type_name.starts_with(mark) ? mark.size() : 0, longest_name));
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  auto end = std::ranges::find_if_not(name, is_upper);
  // In `UBOScene`, the last capital starts a word.
  end -= end - name.begin() > 1 && end != name.end() && is_letter(*end) ? 1 : 0;
  std::transform(name.begin(), end, name.begin(), [](char letter) { return char(letter | 0x20); });
  return claim({name, fallback.stem, fallback.number}, Scope::global);
}

Name Names::temporary(Origin origin) {
  const auto start = static_cast<std::uint32_t>(pool_.size());
  const std::span ids = module_.result_ids;
  if (ids.empty()) [[likely]] {
    pool_ << '_' << ++temporaries_;
    return since(start);
  }
  // What no instruction defines is `_0`. An instruction may also give several temporaries.
  const auto found = std::ranges::lower_bound(ids, origin, {}, &nir::ResultId::origin);
  pool_ << '_' << (found != ids.end() && found->origin == origin ? found->id : 0);
  return settle(start, Scope::local);
}

Name Names::keep(std::string_view spelling) {
  const auto start = static_cast<std::uint32_t>(pool_.size());
  pool_ << spelling;
  return since(start);
}

Name Names::prefixed(std::string_view prefix, Name name) {
  const auto start = static_cast<std::uint32_t>(pool_.size());
  pool_ << prefix;
  append_copy(name);
  return since(start);
}

Name Names::member(TypeId structure, std::uint32_t index) {
  const nir::Type& type = module_[structure];
  const std::span members = module_.members_of(type);
  const auto name_each = [&](auto is_wanted) {
    for (std::uint32_t i = 0; i < type.count; ++i) {
      if (is_wanted(members[i])) {
        by_member_[type.first_member + i] = claim({members[i].name, "m", i}, Scope::member);
      }
    }
  };
  if (!by_member_[type.first_member + index]) {
    // Those that may be left out come last, so that naming them later changes no other name.
    const auto is_kept = [&](const nir::Member& member) {
      return member.is_used || !can_be_abridged(type);
    };
    begin_structure();
    name_each(is_kept);
    if (!is_kept(members[index])) {
      name_each(std::not_fn(is_kept));
    }
  }
  return by_member_[type.first_member + index];
}

bool Names::append_identifier(std::string_view given) {
  given = without_compiler_marks(given).substr(0, longest_name);
  const std::size_t start = pool_.size();
  char* const identifier = pool_.claim(given.size());
  std::size_t size = 0;
  for (const char byte : given) {
    const char letter = in_identifier[static_cast<unsigned char>(byte)];
    if (letter == '_') [[unlikely]] {
      // glslang follows a function's name with its parameter types, in parentheses.
      if (byte == '(') {
        break;
      }
      // C++ reserves names with two underscores in a row.
      size -= size != 0 && identifier[size - 1] == '_' ? 1 : 0;
    }
    identifier[size++] = letter;
  }
  // A name without a letter says nothing, and could be taken for a temporary.
  const bool has_letter = std::any_of(identifier, identifier + size, is_letter);
  pool_.truncate(start + (has_letter ? size : 0));
  return has_letter;
}

std::uint32_t Names::without_reserved_prefix(std::uint32_t start, Scope scope) {
  const Name name = since(start);
  const std::string_view identifier = (*this)[name];
  // An underscore and a digit start the names that smelt makes up.
  if (is_digit(identifier[identifier[0] == '_' ? 1 : 0]) || has_macro_prefix(identifier) ||
      (scope >= Scope::program && has_library_prefix(identifier))) {
    return prefixed(identifier[0] == '_' ? "v" : "v_", name).offset;
  }
  return start;
}

void Names::append_copy(Name name) {
  pool_.reserve_more(name.size);
  pool_ << std::string_view((*this)[name]);
}

Name Names::since(std::uint32_t start) const {
  return {start, static_cast<std::uint32_t>(pool_.size()) - start};
}

Name Names::settle(std::uint32_t start, Scope scope) {
  const Name wanted = since(start);
  const std::uint32_t hash = hash_of((*this)[wanted]);
  if (is_reserved((*this)[wanted], hash, scope)) [[unlikely]] {
    pool_ << '0';
    return settle(start, scope);
  }
  return take(entry_for(wanted, hash), scope) ? wanted : number_repeat(wanted, hash, scope);
}

Name Names::number_repeat(Name wanted, std::uint32_t hash, Scope scope) {
  while (true) {
    Entry& first = entry_for(wanted, hash);
    const std::uint32_t context = scope == Scope::member ? ~structure_ : function_;
    first.repeats = std::exchange(first.repeated_in, context) == context ? first.repeats + 1 : 1;
    const auto start = static_cast<std::uint32_t>(pool_.size());
    append_copy(wanted);
    pool_ << (pool_.view().ends_with('_') ? "" : "_") << first.repeats;
    const Name name = since(start);
    if (take(entry_for(name, hash_of((*this)[name])), scope)) {
      return name;
    }
  }
}

inline Id<Names::Entry>& Names::slot_for(Name name, std::uint32_t hash) {
  for (std::size_t at = hash;; ++at) {
    Id<Entry>& slot = slots_[at & (slots_.size() - 1)];
    if (!slot || (entries_[slot].hash == hash && (*this)[entries_[slot].name] == (*this)[name])) {
      return slot;
    }
  }
}

void Names::add_slots() {
  for (const Id<Entry> old : std::exchange(slots_, List<Id<Entry>>(4 * slots_.size()))) {
    if (old) {
      slot_for(entries_[old].name, entries_[old].hash) = old;
    }
  }
}

inline Names::Entry& Names::entry_for(Name name, std::uint32_t hash) {
  if (2 * std::size_t{entries_.size()} > slots_.size()) [[unlikely]] {
    add_slots();
  }
  Id<Entry>& slot = slot_for(name, hash);
  if (!slot) {
    slot = entries_.add({});
    entries_[slot].name = name;
    entries_[slot].hash = hash;
  }
  return entries_[slot];
}

bool Names::take(Entry& entry, Scope scope) const {
  if (scope == Scope::member) {
    return !entry.is_type && std::exchange(entry.structure, structure_) != structure_;
  }
  // Within a structure, a member would hide a type of its name.
  if (entry.is_in_every_function || entry.function == function_ ||
      (scope == Scope::type && entry.structure != 0)) {
    return false;
  }
  entry.function = function_;
  entry.is_in_every_function = scope != Scope::local;
  entry.is_type = scope == Scope::type;
  return true;
}

}  // namespace smelt::msl
