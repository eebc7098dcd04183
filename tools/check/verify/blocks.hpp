// Fills a buffer with numbers of the types, and at the offsets, that its block declares.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "tools/check/verify/values.hpp"
#include "tools/exec/inspect/module.hpp"

namespace smelt::verify {

struct Field {
  [[nodiscard]] std::uint64_t read(const exec::Bytes& buffer) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &buffer.at(offset), scalar.bytes);
    return bits;
  }
  void write(exec::Bytes& buffer, std::uint64_t bits) const {
    std::memcpy(&buffer.at(offset), &bits, scalar.bytes);
  }

  std::size_t offset;
  Scalar scalar;
  bool is_padding = false;
};

/// A buffer of a job. Its fields cover all its bytes: padding counts as single bytes.
struct Block {
  /// Calls `visit` with each field, those of the runtime array last.
  template <class Visit>
  void for_each_field(Visit visit) const {
    for (const Field& field : fields) visit(field);
    for (std::uint32_t i = 0; i < length; ++i) {
      for (const Field& field : element) visit(in_element(field, i));
    }
  }
  /// Moves a field of the runtime array's first element.
  [[nodiscard]] Field in_element(Field field, std::uint32_t index) const {
    field.offset += index * stride;
    return field;
  }

  std::string name{};
  std::size_t buffer = 0;
  bool is_writable = true;
  /// Those outside the runtime array.
  std::vector<Field> fields{};
  /// Those of the runtime array's first element.
  std::vector<Field> element{};
  std::size_t stride = 0;
  std::uint32_t length = 0;
  /// Only if the block is one output of a stand-in: says whose number is at an offset.
  std::function<std::string(std::size_t)> name_output{};
};

[[nodiscard]] std::size_t block_size(const inspect::Module& module, inspect::Id type,
                                     std::uint32_t runtime_length);

/// Adds a buffer for `type` to the job, and one for each device address in it. Returns them all,
/// that for `type` first. Throws exec::RunError if they are too large.
std::vector<Block> add_blocks(const inspect::Module& module, inspect::Id type,
                              const std::string& name, std::uint32_t runtime_length, Values& values,
                              exec::Job& job);

}  // namespace smelt::verify
