#include "spirv/names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace smelt::spirv {
namespace {

struct Row {
  Word value;
  const char* name;
};

#include "spirv_names.inc"

template <typename Enum>
std::string look_up(std::span<const Row> rows, Enum value, std::string_view unknown = "number ") {
  const auto row = std::ranges::find(rows, static_cast<Word>(value), &Row::value);
  return row != rows.end() ? row->name : concatenate(unknown, static_cast<Word>(value));
}

}  // namespace

std::string name_of(spv::Op op) { return look_up(op_names, op, "opcode "); }
std::string name_of(spv::BuiltIn builtin) { return look_up(builtin_names, builtin); }
std::string name_of(spv::ExecutionModel model) { return look_up(executionmodel_names, model); }
std::string name_of(spv::ExecutionMode mode) { return look_up(executionmode_names, mode); }
std::string name_of(spv::StorageClass storage) { return look_up(storageclass_names, storage); }
std::string name_of(spv::Decoration decoration) { return look_up(decoration_names, decoration); }

}  // namespace smelt::spirv
