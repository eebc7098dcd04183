#include "nir/lanes.hpp"

#include <algorithm>
#include <ranges>

#include "nir/composites.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

constexpr std::size_t longest_look_back = 48;

/// The nodes at the end of a body that have no more than some effect.
class Tail {
 public:
  Tail(const Builder& builder, Effect most) : module_(builder.module) {
    for (const ValueId id : *builder.body | std::views::reverse) {
      if (size == longest_look_back || info(module_[id].op).effect > most) {
        break;
      }
      first_ = id.index;
      ++size;
    }
  }

  /// Whether two values or places are sure to be the same. Loads are, if both are in the tail.
  bool is_same(ValueId a, ValueId b) const {
    const Node& one = module_[a];
    const Node& other = module_[b];
    if (a == b || one.op != other.op || one.type != other.type || one.literal != other.literal) {
      return a == b;
    }
    const bool is_repeatable =
        one.op == Op::constant || has(one.op, Trait::part) ||
        (one.op == Op::load && !one.has(is_volatile) && std::min(a.index, b.index) >= first_);
    return is_repeatable && is_same(one.first(), other.first()) &&
           is_same(one.second(), other.second());
  }
  bool holds(ValueId id) const { return id.index >= first_; }

  std::size_t size = 0;

 private:
  const Module& module_;
  /// While a shader is read, ids rise through a body.
  std::uint32_t first_ = no_index;
};

/// Whether the place is a component of a vector, with a constant index that is in bounds.
bool is_lane(const Module& module, const Node& place) {
  const TypeId whole = module[place.first()].type;
  return place.op == Op::index && is_vector(whole) && module[place.second()].op == Op::constant &&
         constant_bits(module, module[place.second()]) < components_of(whole);
}

/// Loading the rest of the vector too must not race with another thread.
bool is_load_of_lane(const Module& module, const Node& node) {
  const Node& place = module[node.first()];
  return node.op == Op::load && node.name == 0 && node.flags == 0 && is_lane(module, place) &&
         (!is_shared(place.space) || place.has(is_read_only));
}

bool takes_components_from(const Module& module, const Node& node, ValueId source) {
  return node.op == Op::swizzle && node.first() == source && is_vector(module[source].type);
}

}  // namespace

void share_loads(Builder& builder, std::span<ValueId> parts) {
  const Module& module = builder.module;
  const Tail tail(builder, Effect::convergent);
  const auto is_first = [&](ValueId part) { return tail.is_same(part, parts.front()); };
  if (std::ranges::all_of(parts, is_first)) {
    std::ranges::fill(parts, parts.front());
    return;
  }
  const auto vector_of = [&](ValueId load) { return module[module[load].first()].first(); };
  for (auto first = parts.begin(); first != parts.end();) {
    const auto end = std::find_if_not(first, parts.end(), [&](ValueId part) {
      return is_load_of_lane(module, module[part]) && tail.holds(part) &&
             tail.is_same(vector_of(part), vector_of(*first));
    });
    if (end - first < 2) {
      ++first;
      continue;
    }
    for (const ValueId vector = builder.load(vector_of(*first)); first != end; ++first) {
      const std::uint32_t lane = module[module[module[*first].first()].second()].literal;
      *first = extract_component(builder, vector, lane);
    }
  }
}

ValueId join_stores(Builder& builder, ValueId component, ValueId value) {
  const Module& module = builder.module;
  const Node place = module[component];
  if (place.space > Space::output || !is_lane(module, place)) {
    return {};
  }
  List<ValueId>& body = *builder.body;
  const Tail tail(builder, Effect::pure);
  if (tail.size == body.size() ||
      module[body.rbegin()[std::ptrdiff_t(tail.size)]].op != Op::store) {
    return {};
  }
  const auto at = body.end() - std::ptrdiff_t(tail.size) - 1;
  const Node earlier = module[module[*at].first()];
  const ValueId stored = module[*at].second();
  const auto is_of_source = [&](ValueId part) {
    return takes_components_from(module, module[part], module[value].first());
  };
  const bool follows_lane = is_lane(module, earlier) && is_of_source(stored) &&
                            tail.is_same(earlier.first(), place.first());
  const bool follows_join = module[stored].op == Op::construct && module[stored].name == 0 &&
                            tail.is_same(module[*at].first(), place.first()) &&
                            std::ranges::any_of(module.operands_of(module[stored]), is_of_source);
  if (!is_of_source(value) || !(follows_lane || follows_join)) {
    return {};
  }
  Rewriter(builder.module).release(*at);
  body.erase(at);
  const auto with_lane = [&](ValueId vector, const Node& lane, ValueId part) {
    const std::uint32_t path[] = {module[lane.second()].literal};
    return insert(builder, vector, path, part);
  };
  return with_lane(follows_lane ? with_lane(builder.load(place.first()), earlier, stored) : stored,
                   place, value);
}

}  // namespace smelt::nir
