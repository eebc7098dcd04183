#include "tools/check/verify/blocks.hpp"

#include <algorithm>
#include <cstring>

#include "tools/exec/inspect/ports.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using inspect::Id;
using inspect::Instruction;
using spv::Decoration;
using spv::Op;

constexpr std::size_t max_buffer_bytes = std::size_t{4} << 20;
constexpr std::size_t max_blocks = 64;

struct MatrixLayout {
  std::uint32_t stride = 0;
  bool is_row_major = false;
};

struct Pointer {
  std::size_t offset;
  Id pointee;
};

class Layout {
 public:
  Layout(const inspect::Module& module, Id type, std::uint32_t runtime_length)
      : module_(module), runtime_length_(runtime_length) {
    add(module[type], 0, {});
  }

  /// With no name and no padding yet.
  Block block;
  std::vector<Pointer> pointers;
  std::size_t size = 0;
  std::size_t runtime_array_offset = 0;

 private:
  void reach(std::size_t end) {
    size = std::max(size, end);
    if (size > max_buffer_bytes || block.fields.size() > max_buffer_bytes) {
      throw exec::RunError(exec::RunError::Cause::unsupported, "a buffer is larger than 4 MiB");
    }
  }

  void add_vector(const Instruction& vector, std::size_t offset, std::size_t step) {
    const Instruction& scalar = module_[vector[0]];
    for (std::uint32_t i = 0; i < vector[1]; ++i) {
      add(scalar, offset + i * (step != 0 ? step : scalar[0] / 8), {});
    }
  }

  void add_matrix(const Instruction& type, std::size_t offset, MatrixLayout matrix) {
    const Instruction& column = module_[type[0]];
    const std::size_t step = matrix.is_row_major ? module_[column[0]][0] / 8 : matrix.stride;
    for (std::uint32_t i = 0; i < type[1]; ++i) {
      add_vector(column, offset + i * step, matrix.is_row_major ? matrix.stride : 0);
    }
  }

  std::size_t stride_of(const Instruction& array) const {
    return module_.decoration(array.result, Decoration::ArrayStride).value_or(0);
  }

  void add_array(const Instruction& type, std::size_t offset, MatrixLayout matrix) {
    const std::size_t stride = stride_of(type);
    const std::uint32_t count = inspect::part_count(module_, type);
    reach(offset + count * stride);
    for (std::uint32_t i = 0; i < count; ++i) add(module_[type[0]], offset + i * stride, matrix);
  }

  void add_runtime_array(const Instruction& type, std::size_t offset, MatrixLayout matrix) {
    runtime_array_offset = offset;
    block.stride = stride_of(type);
    block.length = runtime_length_;
    const std::size_t first_pointer = pointers.size();
    std::swap(block.fields, block.element);
    add(module_[type[0]], offset, matrix);
    std::swap(block.fields, block.element);
    reach(std::max(offset + block.stride, size) + (block.length - 1) * block.stride);
    const std::size_t count = pointers.size() - first_pointer;
    for (std::size_t i = 0; i < (block.length - 1) * count; ++i) {
      const Pointer before = pointers[first_pointer + i];
      pointers.push_back({before.offset + block.stride, before.pointee});
    }
  }

  void add_members(const Instruction& type, std::size_t offset) {
    for (std::uint32_t i = 0; i < type.operands.size(); ++i) {
      const auto find = [&](Decoration kind) { return module_.decoration(type.result, kind, i); };
      add(module_[type[i]], offset + find(Decoration::Offset).value_or(0),
          {find(Decoration::MatrixStride).value_or(0), find(Decoration::RowMajor).has_value()});
    }
  }

  void add(const Instruction& type, std::size_t offset, MatrixLayout matrix) {
    switch (type.op) {
      case Op::OpTypeInt:
      case Op::OpTypeFloat:
        block.fields.push_back({offset, {inspect::number_of(type), std::uint8_t(type[0] / 8)}});
        return reach(offset + type[0] / 8);
      case Op::OpTypePointer:
        pointers.push_back({offset, type[1]});
        return reach(offset + sizeof(std::uint64_t));
      case Op::OpTypeVector: return add_vector(type, offset, 0);
      case Op::OpTypeMatrix: return add_matrix(type, offset, matrix);
      case Op::OpTypeArray: return add_array(type, offset, matrix);
      case Op::OpTypeRuntimeArray: return add_runtime_array(type, offset, matrix);
      case Op::OpTypeStruct: return add_members(type, offset);
      default:
        throw exec::RunError(exec::RunError::Cause::refused,
                             "a buffer holds a type with no layout");
    }
  }

  const inspect::Module& module_;
  std::uint32_t runtime_length_;
};

void add_padding(Block& block, std::size_t size, std::size_t runtime_array_offset) {
  std::vector<bool> is_taken(size);
  const auto take = [&](const std::vector<Field>& fields) {
    for (const Field& field : fields) {
      for (std::size_t i = 0; i < field.scalar.bytes; ++i) is_taken[field.offset + i] = true;
    }
  };
  const auto pad = [&](std::vector<Field>& fields, std::size_t first, std::size_t end) {
    for (std::size_t offset = first; offset < end; ++offset) {
      if (!is_taken[offset]) fields.push_back({offset, {exec::Number::uint, 1}, true});
    }
  };
  take(block.fields);
  take(block.element);
  pad(block.fields, 0, runtime_array_offset);
  pad(block.element, runtime_array_offset, runtime_array_offset + block.stride);
  pad(block.fields, runtime_array_offset + block.length * block.stride, size);
}

Block add_block(const Layout& layout, std::string name, Values& values, exec::Job& job) {
  // Metal may read a structure whole, with its last padding.
  const std::size_t size = std::max<std::size_t>(16, (layout.size + 15) / 16 * 16);
  Block block = layout.block;
  block.name = std::move(name);
  block.buffer = job.memory.buffers.size();
  // As a float this is large and plain, so a read from the wrong offset shows.
  exec::Bytes& bytes = job.memory.buffers.emplace_back(size, 0x45);
  block.for_each_field([&](const Field& field) {
    const bool is_in_array = block.length != 0 && field.offset >= layout.runtime_array_offset;
    field.write(bytes, values.next(field.scalar, is_in_array));
  });
  for (const Pointer& pointer : layout.pointers) {
    std::memset(&bytes[pointer.offset], 0, sizeof(std::uint64_t));
  }
  add_padding(block, size, layout.runtime_array_offset);
  return block;
}

}  // namespace

std::size_t block_size(const inspect::Module& module, Id type, std::uint32_t runtime_length) {
  return Layout(module, type, runtime_length).size;
}

std::vector<Block> add_blocks(const inspect::Module& module, Id type, const std::string& name,
                              std::uint32_t runtime_length, Values& values, exec::Job& job) {
  const std::size_t first_buffer = job.memory.buffers.size();
  std::vector<Id> types{type};
  std::vector<Block> blocks;
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Layout layout(module, types[i], runtime_length);
    blocks.push_back(
        add_block(layout, i == 0 ? name : support::concat("buffer ", i, " reached from ", name),
                  values, job));
    // A list or a tree would never end, so its last pointers stay null.
    for (const Pointer& pointer : layout.pointers) {
      if (types.size() == max_blocks) break;
      job.addresses.push_back({first_buffer + i, pointer.offset, first_buffer + types.size()});
      types.push_back(pointer.pointee);
    }
  }
  return blocks;
}

}  // namespace smelt::verify
