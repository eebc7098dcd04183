#include <algorithm>
#include <iostream>

#include "tools/check/reduce/reduce.hpp"
#include "tools/check/reduce/script.hpp"
#include "tools/check/reduce/symptoms.hpp"
#include "tools/cli/check_commands.hpp"
#include "tools/cli/check_settings.hpp"
#include "tools/cli/file_commands.hpp"
#include "tools/input/disassemble.hpp"
#include "tools/input/instructions.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/progress.hpp"

namespace smelt::cli {
namespace {

using support::concat;

std::string describe_size(const exec::Words& module) {
  const std::vector<input::Instruction> instructions = input::split_instructions(module);
  const auto blocks =
      std::ranges::count(instructions, spv::Op::OpLabel, &input::Instruction::opcode);
  return concat(blocks, blocks == 1 ? " block and " : " blocks and ", instructions.size(),
                " instructions");
}

std::string spell(const exec::Words& module, const std::filesystem::path& output) {
  if (output.extension() == ".spv") {
    const exec::Bytes bytes = exec::to_bytes(module);
    return {bytes.begin(), bytes.end()};
  }
  return concat("; Version: 1.", module[1] >> 8 & 0xff, "\n",
                input::disassemble(input::without_source_language(module)));
}

/// Keeps the smallest module so far ready to be written, so that an interrupt can save it.
class ReduceRun {
 public:
  /// Throws if the original does not show the symptom.
  ReduceRun(const Request& request, const exec::Words& original)
      : request_(request), original_size_(describe_size(original)), best_size_(original_size_) {
    const Reduction& wanted = request.reduction;
    if (request.output.extension() == ".amber") {
      start_script(original);
      return;
    }
    best_ = spell(original, request.output);
    test_ = wanted.command.empty() ? reduce::keeps_differing(original, verify_request(request))
                                   : reduce::keeps_failing(original, {wanted.command, wanted.match,
                                                                      request.checks.time_limit});
  }

  bool try_step(const exec::Words& candidate) {
    status_.show(concat("Step ", ++steps_, ": ", best_size_));
    std::optional<std::string> text;
    if (!test_) {
      text = reduce::try_script(candidate, script_request_);
    } else if (test_(candidate)) {
      text = spell(candidate, request_.output);
    }
    if (!text) return false;
    best_ = std::move(*text);
    best_size_ = describe_size(candidate);
    has_cut_ = true;
    return true;
  }

  /// `heading` starts the message.
  [[nodiscard]] ExitStatus save(const char* heading) const {
    status_.clear();
    if (const auto failure = write_output(request_, best_)) return report(failure);
    std::cout << std::flush;
    std::cerr << heading << ' ' << original_size_ << " to " << best_size_ << " in " << steps_
              << (steps_ == 1 ? " step\n" : " steps\n");
    return ExitStatus::done;
  }

  /// A mere copy of the input is not worth an existing file.
  void save_unfinished() const {
    if (has_cut_) std::ignore = save("Stopped early. Reduced");
  }

 private:
  /// A step that loses the difference would run the whole search for inputs, so steps search only
  /// if the original needs it.
  void start_script(const exec::Words& original) {
    script_request_ = verify_request(request_);
    script_request_.searches = false;
    const std::optional<std::string> script = reduce::try_script(original, script_request_);
    script_request_.searches = !script;
    best_ = script ? *script : reduce::script_of_difference(original, script_request_);
  }

  const Request& request_;
  verify::Request script_request_;
  /// Empty for a script, whose making is the test.
  reduce::Test test_;
  std::string original_size_;
  std::string best_size_;
  std::string best_;
  bool has_cut_ = false;
  unsigned steps_ = 0;
  support::StatusLine status_;
};

}  // namespace

ExitStatus run_reduce(const Request& request) try {
  const Shader shader = read_shader(request);
  if (shader.failure) return report(shader.failure);
  // Better now than after the long part.
  if (const auto folder = std::filesystem::absolute(request.output).parent_path();
      !is_directory(folder)) {
    return report_setup_failure(
        concat("cannot write '", request.output.string(), "': its folder does not exist"));
  }
  reduce::require_valid(shader.words);
  ReduceRun run(request, shader.words);
  try {
    const support::InterruptHold hold;
    const support::Cleanup rescue(support::Cleanup::Rescue{[&] { run.save_unfinished(); }});
    reduce::reduce(
        shader.words, [&](const exec::Words& candidate) { return run.try_step(candidate); },
        request.reduction.most_steps);
    return run.save("Reduced");
  } catch (const std::runtime_error&) {
    run.save_unfinished();
    throw;
  }
} catch (const std::runtime_error& error) {
  return report_setup_failure(error.what());
}

}  // namespace smelt::cli
