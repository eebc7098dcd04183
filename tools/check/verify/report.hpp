// The buffer through which an instrumented shader tells what it did.
#pragma once

#include <span>

#include "tools/check/verify/editor.hpp"

namespace smelt::verify {

/// The words of the buffer. A record for each vertex, fragment or workgroup follows the header.
namespace report {
enum Header : std::uint32_t {
  hazards,
  turns,
  unfinished,
  row_length,
  first_index,
  /// Always zero, which the driver's compiler cannot know.
  opaque_zero,
  /// What JunkWriter puts in place of an undefined real, and of an undefined integer.
  junk_real,
  junk_integer,
  /// The bits that it flips where a real is cast to an integer.
  bit_mark,
  /// These serve RaceWatch: a count of invocations, where its table starts, and what makes a hash
  /// an index there.
  tickets,
  table_start,
  table_shift,
  /// Where the bits of InfluenceWatch start.
  influence_start,
  header_size
};
/// The components of each output follow.
enum Record : std::uint32_t { has_finished, record_header_size };
/// Of one more than the number of barriers that each invocation passed.
enum GroupRecord : std::uint32_t { barrier_sum, barrier_maximum, group_record_size };
/// What an output holds until the shader writes it. As a float it is a NaN.
inline constexpr std::uint32_t unwritten = 0x7fc5a5a5;
}  // namespace report

/// The report is a job's last buffer.
[[nodiscard]] inline std::span<std::uint32_t> report_in(exec::Memory& memory) {
  exec::Bytes& bytes = memory.buffers.back();
  return {reinterpret_cast<std::uint32_t*>(bytes.data()), bytes.size() / sizeof(std::uint32_t)};
}

/// Declares the buffer, and emits code that uses it.
class Report {
 public:
  explicit Report(Editor& editor);

  [[nodiscard]] Id variable() const { return variable_; }

  Id load(Id index);
  Id load_field(report::Header field) { return load(editor_.uint(field)); }
  void store(Id index, Id value);
  /// Returns what the word held before.
  Id update(spv::Op atomic, Id index, Id value);

 private:
  Id pointer(Id index);

  Editor& editor_;
  spv::StorageClass storage_;
  spv::Scope scope_ = spv::Scope::Device;
  Id variable_ = 0;
};

}  // namespace smelt::verify
