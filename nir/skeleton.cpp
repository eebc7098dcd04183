#include "nir/skeleton.hpp"

#include <ranges>

#include "nir/scan.hpp"

namespace smelt::nir {

Skeleton::Skeleton(const Module& module, std::span<const ValueId> body) {
  List<Branch> open;
  controls.reserve(body.size() / 4);
  scan(module, body, control_ops, [&](std::uint32_t position) {
    const Op op = module[body[position]].op;
    controls.add(position);
    if (op == Op::if_) {
      open.push_back({position, no_index, no_index});
    } else if (op == Op::else_) {
      open.back().middle = position;
    } else if (op == Op::end_if) {
      branches.add_if(open.back().middle != no_index,
                      {open.back().begin, open.back().middle, position});
      open.pop_back();
    }
  });
}

void Skeleton::insert(std::uint32_t position, ValueId node) {
  // Passes work forward, and within one run of code, so its place is near the end.
  auto place = insertions.end();
  while (place != insertions.begin() && place[-1].position > position) {
    --place;
  }
  insertions.insert(place, {position, node});
}

void Skeleton::close_holes(List<ValueId>& body) {
  if (!insertions.empty()) {
    // From the end, so that each stretch between two insertions moves once.
    auto unmoved = std::ssize(body);
    body.resize(body.size() + insertions.size());
    auto moved = body.end();
    for (const Insertion& each : std::views::reverse(insertions)) {
      moved = std::copy_backward(body.begin() + each.position, body.begin() + unmoved, moved);
      *--moved = each.node;
      unmoved = each.position;
    }
  }
  if (has_holes) {
    // As `std::erase`, but with no branch to mispredict at each hole.
    auto kept = body.begin();
    for (const ValueId id : body) {
      *kept = id;
      kept += id == hole ? 0 : 1;
    }
    body.erase(kept, body.end());
  }
}

}  // namespace smelt::nir
