#include "tools/check/reduce/script.hpp"

#include <algorithm>
#include <cmath>

#include "tools/check/amber/backends.hpp"
#include "tools/check/amber/check.hpp"
#include "tools/check/amber/write.hpp"
#include "tools/support/concat.hpp"

namespace smelt::reduce {
namespace {

using exec::RunError;
using support::concat;
using verify::Cell;

/// For a buffer, which the script holds as unsigned integers. Reals of one sign are in the order of
/// their bits, so a range of those is a tolerance.
void expect_bits(amber::Test& test, std::size_t buffer, std::size_t offset, verify::Scalar scalar,
                 std::uint64_t bits) {
  const std::string name = amber::buffer_name(buffer);
  test.element_bytes = scalar.bytes;
  if (scalar.number != exec::Number::real) {
    test.expectations = {{name, offset, concat("EQ ", bits)}};
    return;
  }
  const double real = scalar.decode(bits);
  const auto [low, high] = std::minmax({scalar.encode(real * (1 - scalar.tolerance())),
                                        scalar.encode(real * (1 + scalar.tolerance()))});
  test.expectations = {{name, offset, concat("GE ", low)}, {name, offset, concat("LE ", high)}};
}

/// For an image or an attachment, which the script holds in its own type.
std::string equals(verify::Scalar scalar, std::uint64_t bits) {
  if (scalar.number != exec::Number::real) return "EQ " + scalar.format(bits);
  const double tolerance = scalar.tolerance() * (std::abs(scalar.decode(bits)) + 0.01);
  return concat("TOLERANCE ", std::showpoint, tolerance, " EQ ", scalar.format(bits));
}

/// The ways in which a script can show one cell of a trial.
class Scripts {
 public:
  Scripts(const verify::Counterexample& found, const std::string& detail)
      : reference_(*found.reference),
        cells_(reference_.cells(found.trial)),
        plain_{.comment = "From smelt reduce. The MSL differed from Vulkan:\n" + detail,
               .shader = reference_.probe().widened(),
               .job = reference_.job(found.trial)} {
    const verify::Readings& readings = reference_.result(found.trial).readings;
    // MSL that does not finish fails on any value, and the first is always one that Vulkan gave.
    index_ = found.cell.value_or(0);
    if (readings.empty()) throw RunError(RunError::Cause::unsupported, "the shader has no output");
    bits_ = readings[index_].value_or(0);
  }

  /// Looks at the memory or at an attachment, if the cell is there.
  [[nodiscard]] std::optional<amber::Test> as_it_is() const {
    amber::Test test = plain_;
    if (expect_in_memory(test)) return test;
    if (test.shader.stage != Stage::fragment) return std::nullopt;
    std::size_t word = cell().invocation;
    std::string comparison = equals(cell().scalar, bits_);
    test.attachment.emplace();
    if (cell().kind == Cell::Kind::discard) {
      comparison = bits_ != 0 ? "EQ 1.0" : "LT 1.0";
    } else if (const inspect::Port& port = reference_.probe().outputs()[cell().source];
               !port.built_in && port.index == 0) {
      test.attachment = {port.location, cell().scalar.number};
      word = 4 * word + port.first_component + cell().position;
    } else if (port.built_in != spv::BuiltIn::FragDepth) {
      return std::nullopt;
    }
    test.expectations = {{amber::attachment_name, 4 * word, comparison}};
    return test;
  }

  /// Has the shader store its outputs in one more buffer, and gives each descriptor its own
  /// binding.
  [[nodiscard]] amber::Test recording() const {
    constexpr verify::Instruments instruments{.watches_hazards = false};
    amber::Test test = plain_;
    test.shader = reference_.probe().instrument(instruments);
    test.job = reference_.probe().with_report(test.job, instruments);
    if (expect_in_memory(test)) return test;
    test.comment += "\nThe shader was changed to store its outputs in the last buffer.";
    // In place of a discard, a record says whether its invocation finished.
    expect_bits(test, test.job.memory.buffers.size() - 1,
                4 * (verify::report::header_size + index_), cell().scalar,
                cell().kind == Cell::Kind::discard ? 1 - bits_ : bits_);
    return test;
  }

 private:
  [[nodiscard]] const Cell& cell() const { return cells_.all()[index_]; }

  bool expect_in_memory(amber::Test& test) const {
    if (cell().kind == Cell::Kind::buffer) {
      expect_bits(test, cells_.buffer_of(cell()), cell().position, cell().scalar, bits_);
    } else if (cell().kind == Cell::Kind::image) {
      test.expectations = {{amber::image_name(cells_.image_of(cell())),
                            std::size_t{4} * cell().position, equals(cell().scalar, bits_)}};
    }
    return !test.expectations.empty();
  }

  const verify::Reference& reference_;
  const verify::Cells& cells_;
  amber::Test plain_;
  std::size_t index_ = 0;
  std::uint64_t bits_ = 0;
};

/// A script draws in another way than `verify` does, so it counts only once it has been run.
bool shows_difference(const std::string& script, const verify::Request& request) {
  const std::vector<amber::Problem> on_cpu =
      amber::find_problems(script, "", amber::cpu_backend(request.translator, request.time_limit));
  return !on_cpu.empty() && on_cpu.front().kind == amber::Problem::Kind::failure &&
         amber::find_problems(script, "", amber::vulkan_backend(request.time_limit)).empty();
}

}  // namespace

std::string script_of_difference(const exec::Words& module, const verify::Request& request) {
  const vulkan::Driver driver = vulkan::find_driver();
  const metal::Toolchain toolchain;
  verify::Verifier verifier(module, request, toolchain, driver);
  std::string detail;
  try {
    detail = verifier.run().detail;
  } catch (const RunError& error) {
    if (error.cause() != RunError::Cause::bad_msl) throw;
    detail = error.what();
  }
  const std::optional<verify::Counterexample>& found = verifier.counterexample();
  if (!found) {
    throw RunError(RunError::Cause::refused,
                   "there is nothing to reduce: the MSL does not differ\n" + detail);
  }
  try {
    const exec::Job& job = found->reference->job(found->trial);
    if (exec::has_patches_or_meshes(found->reference->shader().stage) ||
        std::ranges::count(job.bindings, exec::Descriptor::acceleration_structure,
                           &exec::Binding::kind) != 0) {
      throw RunError(RunError::Cause::unsupported, "a script has no patches, meshes or rays");
    }
    const Scripts scripts(*found, detail);
    for (const std::optional<amber::Test>& test : {scripts.as_it_is(), {scripts.recording()}}) {
      if (!test) continue;
      std::string script = amber::write_script(*test);
      if (shows_difference(script, request)) return script;
    }
    throw RunError(RunError::Cause::unsupported, "no script shows this difference");
  } catch (const RunError& error) {
    throw RunError(error.cause(), concat(error.what(), "; write a .spvasm or .spv file instead"));
  }
}

}  // namespace smelt::reduce
