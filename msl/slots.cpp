#include "msl/slots.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

// By `Table`.
constexpr std::string_view table_names[] = {"buffer", "texture", "sampler"};
constexpr std::uint32_t table_sizes[] = {31, 128, 16};

std::string quoted(std::string_view name) {
  return name.empty() ? "an unnamed resource" : "'" + std::string(name) + "'";
}

}  // namespace

std::string_view name_of(Table table) { return table_names[std::size_t(table)]; }

const Slots::Lease* Slots::find_overlap(std::uint32_t first, std::uint32_t count) const {
  const auto found = std::ranges::find_if(leases_, [&](const Lease& lease) {
    return lease.first < std::uint64_t{first} + count && first < lease.end;
  });
  return found == leases_.end() ? nullptr : &*found;
}

std::uint32_t Slots::take_at(std::uint32_t first, std::uint32_t count, const Tenant& tenant) {
  const std::uint32_t size = table_sizes[std::size_t(table_)];
  const std::uint64_t end = std::uint64_t{first} + count;
  if (end > size) {
    fail(Cause::limit, tenant.origin, quoted(tenant.name), " needs ", name_of(table_), " slot ",
         end - 1, ", but Metal has only ", size, " ", name_of(table_),
         " slots without argument buffers; use fewer resources or lower bindings");
  }
  if (const Lease* const other = find_overlap(first, count)) {
    fail(Cause::options, tenant.origin, quoted(tenant.name), " and ", quoted(other->tenant),
         " both need ", name_of(table_), " slot ", std::max(first, other->first),
         "; give them distinct bindings, or let smelt assign the slots");
  }
  leases_.reserve(8);
  leases_.push_back({first, first + count, tenant.name});
  return first;
}

std::uint32_t Slots::take_next(std::uint32_t count, const Tenant& tenant) {
  while (const Lease* const other = find_overlap(next_, count)) {
    next_ = other->end;
  }
  take_at(next_, count, tenant);
  return std::exchange(next_, next_ + count);
}

}  // namespace smelt::msl
