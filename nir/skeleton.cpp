#include "nir/skeleton.hpp"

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

void Skeleton::close_holes(List<ValueId>& body) {
  if (!insertions.empty()) {
    // From the end, so that each stretch between two insertions moves once.
    auto unmoved = std::ssize(body);
    body.resize(body.size() + insertions.size());
    auto moved = body.end();
    for (auto each = insertions.rbegin(); each != insertions.rend(); ++each) {
      moved = std::copy_backward(body.begin() + each->position, body.begin() + unmoved, moved);
      *--moved = each->node;
      unmoved = each->position;
    }
  }
  if (has_holes) {
    std::erase(body, hole);
  }
}

}  // namespace smelt::nir
