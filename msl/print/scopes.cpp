#include "msl/print/scopes.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;

/// An arm, a loop's body, its continuing part, or the whole function. A continuing part is printed
/// before the body, so it sits beside it and not within it.
struct Part {
  std::uint32_t parent = no_index;
  /// The position of the `if_` or `loop` that it belongs to.
  std::uint32_t statement = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = no_index;
  /// The outermost part around it, or itself, that may run more than once.
  std::uint32_t repeated = no_index;
  /// The head of a `for` has no room for declarations.
  bool is_step = false;
  /// The innermost part around it, or itself, that is the body of a loop.
  std::uint32_t loop_body = 0;
  bool is_continued = false;
};

class ScopeFinder {
 public:
  ScopeFinder(const nir::Module& module, std::span<const ValueId> body)
      : module_(module), body_(body), part_at_(body.size()) {
    scopes_.statements = Store<Scopes::Statement>(body.size());
    parts_.reserve(std::min<std::size_t>(body.size() / 2,
                                         2 * module.census[Op::if_] + 2 * module.census[Op::loop]) +
                   1);
    parts_.emplace_back();
  }

  Scopes run(std::span<const Lifetime> lifetimes) {
    outline();
    for (const Lifetime& lifetime : lifetimes) {
      declare(lifetime);
    }
    std::ranges::sort(scopes_.declarations, {}, [](const Declaration& declaration) {
      return std::pair(declaration.position, declaration.variable.index);
    });
    scopes_.declarations.push_back({no_index, {}});
    return std::move(scopes_);
  }

 private:
  void outline() {
    std::uint32_t current = 0;
    for (std::uint32_t position = 0; position < body_.size(); ++position) {
      part_at_[position] = current;
      const Node& node = module_[body_[position]];
      if (!has(node.op, nir::Trait::marker)) {
        if (node.op == Op::continue_) {
          parts_[parts_[current].loop_body].is_continued = true;
        }
        continue;
      }
      if (node.op == Op::end_loop) {
        scopes_.statements[{parts_[current].statement}].ends_with_test =
            ends_with_test(parts_[current], position);
      }
      std::uint32_t statement = position;
      if (node.op != Op::if_ && node.op != Op::loop) {
        Part& ended = parts_[current];
        scopes_.statements[{ended.begin}].part_end = ended.end = position;
        statement = ended.statement;
        current = ended.parent;
      }
      if (node.op != Op::end_if && node.op != Op::end_loop) {
        current = open(node, {.parent = current, .statement = statement, .begin = position});
      }
    }
  }

  std::uint32_t open(const Node& marker, Part part) {
    const auto index = static_cast<std::uint32_t>(parts_.size());
    const bool repeats =
        marker.op == Op::continuing ||
        (marker.op == Op::loop && nir::LoopKind(marker.literal) == nir::LoopKind::repeats);
    part.repeated = std::min(parts_[part.parent].repeated, repeats ? index : no_index);
    part.is_step = marker.op == Op::continuing &&
                   nir::ContinuingKind(marker.literal) == nir::ContinuingKind::step;
    part.loop_body = marker.op == Op::loop ? index : parts_[part.parent].loop_body;
    parts_.push_back(part);
    return index;
  }

  /// Of the last part of a loop. A `continue` must lead to the test, or there must be none.
  bool ends_with_test(const Part& part, std::uint32_t end) const {
    const auto op_at = [&](std::uint32_t position) { return module_[body_[position]].op; };
    return end - part.begin > 3 && op_at(end - 3) == Op::if_ && op_at(end - 2) == Op::break_ &&
           op_at(end - 1) == Op::end_if &&
           nir::LoopKind(module_[body_[end]].literal) == nir::LoopKind::repeats &&
           (part.begin == part.statement ? !part.is_continued : end - part.begin == 4);
  }

  /// The test of a `do` cannot see what its loop declares.
  void note_scope(std::uint32_t part, const Lifetime& lifetime) {
    if (parts_[part].end == lifetime.last + 3) {
      scopes_.statements[{parts_[part].statement}].ends_with_test = false;
    }
  }

  /// Whether the lifetime ends in the step of a loop that begins right after it.
  bool is_loop_counter(const Lifetime& lifetime) const {
    const Part& last = parts_[part_at_[lifetime.last]];
    return last.is_step && last.statement == lifetime.first + 1;
  }

  void declare(const Lifetime& lifetime) {
    std::uint32_t part = part_at_[lifetime.first];
    std::uint32_t position = lifetime.first;
    const auto leave = [&](std::uint32_t inner) {
      position = parts_[inner].statement;
      part = parts_[inner].parent;
    };
    while (parts_[part].end < lifetime.last || parts_[part].is_step) {
      leave(part);
    }
    if (lifetime.starts_assigned && position == lifetime.first) {
      scopes_.statements[{position}].starts_loop = is_loop_counter(lifetime);
      return note_scope(part, lifetime);
    }
    const Node& node = module_[lifetime.variable];
    // Unless it is known to be assigned anew, it may carry a value from one iteration to the next.
    if (node.is_place() && !node.has(nir::is_assigned_first) && parts_[part].repeated != no_index) {
      leave(parts_[part].repeated);
    }
    scopes_.declarations.push_back({position, lifetime.variable});
    note_scope(part, lifetime);
  }

  const nir::Module& module_;
  std::span<const ValueId> body_;
  List<Part> parts_;
  List<std::uint32_t> part_at_;
  Scopes scopes_;
};

}  // namespace

Scopes find_scopes(const nir::Module& module, const Schedule& schedule) {
  return ScopeFinder(module, schedule.statements).run(schedule.lifetimes);
}

}  // namespace smelt::msl
