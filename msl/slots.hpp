// Hands out the indices of one of Metal's three tables of resources.
#pragma once

#include <array>

#include "nir/module.hpp"

namespace smelt::msl {

enum class Table : std::uint8_t { buffer, texture, sampler };

/// As in `[[buffer(0)]]`.
std::string_view name_of(Table table);

/// Who a slot is for, in messages.
struct Tenant {
  std::string_view name{};
  Origin origin = no_origin;
};

class Slots {
 public:
  explicit Slots(Table table) : table_(table) {}

  /// These return the first of `count` slots, and fail if there are not that many free.
  std::uint32_t take_at(std::uint32_t first, std::uint32_t count, const Tenant& tenant);
  std::uint32_t take_next(std::uint32_t count, const Tenant& tenant);

 private:
  struct Lease {
    std::uint32_t first;
    std::uint32_t end;
    std::string_view tenant;
  };

  const Lease* find_overlap(std::uint32_t first, std::uint32_t count) const;

  Table table_;
  std::vector<Lease> leases_;
  std::uint32_t next_ = 0;
};

}  // namespace smelt::msl
