#include "tools/check/reduce/reduce.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "tools/check/reduce/cuts.hpp"
#include "tools/check/reduce/spirv_reduce.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/input/instructions.hpp"
#include "tools/input/validate.hpp"
#include "tools/support/child.hpp"

namespace smelt::reduce {
namespace {

/// The bound on ids is left out, since it changes with each cut that was tried.
std::size_t hash_of(const exec::Words& module) {
  const auto body = std::as_bytes(std::span(module).subspan(input::header_words));
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(body.data()), body.size()});
}

/// In a child, since SMELT_ABORT_ON_ERROR makes the validator abort.
bool is_valid(const exec::Words& module) {
  const auto validate = [&] { return input::validate(module, input::Rules::universal) ? "" : "y"; };
  return !support::run_in_child(validate, std::nullopt).result.empty();
}

class Reducer {
 public:
  Reducer(const exec::Words& module, const Test& test, unsigned most_steps)
      : best_(input::without_source_language(module)), test_(test), steps_left_(most_steps) {}

  void run() {
    // One step removes all that is dead already, which the other cuts would have to take along.
    adopt(without_dead_code(best_));
    adopt(input::without(best_, {spv::Op::OpLine, spv::Op::OpNoLine}));
    if (const exec::Words promoted = without_dead_code(best_, Locals::promoted);
        promoted.size() < best_.size()) {
      adopt(promoted);
    }
    for (bool has_shrunk = true; has_shrunk;) {
      has_shrunk = false;
      for (const Cut cut : all_cuts) has_shrunk |= cut_by_halves(cut);
    }
    if (steps_left_ == 0) return;
    run_spirv_reduce(exec::Words(best_), [&](const exec::Words& candidate) {
      if (steps_left_ == 0) return Answer::stop;
      if (hash_of(candidate) == hash_of(best_)) return Answer::keep;
      return is_progress(candidate) && adopt(candidate) ? Answer::keep : Answer::undo;
    });
  }

 private:
  /// Most of spirv-reduce's candidates only swap one operand for another.
  bool is_progress(const exec::Words& candidate) const {
    return candidate.size() < best_.size() ||
           without_dead_code(candidate).size() < without_dead_code(best_).size();
  }

  /// Where the cut alone has lost the symptom, it would nearly always do so again.
  std::vector<Place> open_places(Cut cut) const {
    std::vector<Place> places = list_places(best_, cut);
    std::erase_if(places, [&](const Place& place) { return needed_.contains({cut, place}); });
    return places;
  }

  /// Tries the cut at all of its places at once, then at half of them, and so on. It starts from
  /// the end, where a cut leaves the most dead code.
  bool cut_by_halves(Cut cut) {
    bool has_shrunk = false;
    for (std::size_t size = open_places(cut).size(); size != 0 && steps_left_ != 0; size /= 2) {
      std::vector<Place> places = open_places(cut);
      // Once most places are gone, a large group would be one that has been tried.
      size = std::min(size, places.size());
      for (std::size_t end = places.size(); end != 0 && steps_left_ != 0;) {
        const std::size_t first = end - std::min(end, size);
        const auto group = std::span(places).subspan(first, end - first);
        end = first;
        const exec::Words candidate = apply_cut(best_, cut, group);
        if (candidate.size() >= best_.size()) continue;
        if (adopt(candidate)) {
          has_shrunk = true;
          places = open_places(cut);
          end = std::min(end, places.size());
        } else if (group.size() == 1) {
          needed_.emplace(cut, group.front());
        }
      }
    }
    return has_shrunk;
  }

  bool adopt(const exec::Words& candidate) {
    if (steps_left_ == 0 || !seen_.insert(hash_of(candidate)).second) return false;
    if (!is_valid(candidate)) return false;
    --steps_left_;
    if (!test_(candidate)) return false;
    best_ = candidate;
    return true;
  }

  exec::Words best_;
  const Test& test_;
  unsigned steps_left_;
  std::set<std::pair<Cut, Place>> needed_;
  std::set<std::size_t> seen_{hash_of(best_)};
};

}  // namespace

void require_valid(const exec::Words& module) {
  if (const auto error = input::validate(module, input::Rules::universal)) {
    throw exec::RunError(
        exec::RunError::Cause::refused,
        "only a valid module can be reduced; " + error->message + "\n" + error->instruction);
  }
}

void reduce(const exec::Words& module, const Test& test, unsigned most_steps) {
  Reducer(module, test, most_steps).run();
}

}  // namespace smelt::reduce
