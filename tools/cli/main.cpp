#include <algorithm>
#include <exception>
#include <iostream>

#include "tools/cli/arguments.hpp"
#include "tools/cli/check_commands.hpp"
#include "tools/cli/failure.hpp"
#include "tools/cli/file_commands.hpp"
#include "tools/cli/folder_command.hpp"
#include "tools/cli/link_command.hpp"
#include "tools/cli/overwrites.hpp"
#include "tools/cli/standard_streams.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/process.hpp"
#include "tools/support/shortage.hpp"

namespace smelt::cli {
namespace {

std::optional<Failure> check_files(const Request& request) {
  switch (request.command) {
    // These have many files, and check those themselves.
    case Command::link:
    case Command::translate_folder:
    case Command::test:
    case Command::verify: return std::nullopt;
    case Command::fuzz: return find_overwrite(request, {});
    default: return find_overwrite(request, {&request.input, 1});
  }
}

ExitStatus run(int argc, const char* const* argv) try {
  const std::variant<Request, ExitStatus> parsed =
      parse_arguments(support::arguments_in_utf8(argc, argv));
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
  const auto& request = std::get<Request>(parsed);
  if (const std::optional<Failure> failure = check_files(request)) return report(failure);
  switch (request.command) {
    case Command::translate_file: return run_translate_file(request);
    case Command::translate_folder: return run_translate_folder(request);
    case Command::link: return run_link(request);
    case Command::explain: return run_explain(request);
    case Command::reflect: return run_reflect(request);
    case Command::test: return run_test(request);
    case Command::verify: return run_verify(request);
    case Command::fuzz: return run_fuzz(request);
    case Command::reduce: return run_reduce(request);
  }
  return ExitStatus::internal;
} catch (const std::exception& error) {
  if (const char* const cause = support::shortage_cause(error)) return report_setup_failure(cause);
  std::cerr << "smelt: internal error: " << error.what() << '\n';
  return ExitStatus::internal;
}

}  // namespace
}  // namespace smelt::cli

int main(int argc, char** argv) {
  smelt::support::prepare_process();
  smelt::support::clean_up_on_interrupt();
  smelt::cli::StandardStreams streams;
  const smelt::cli::ExitStatus status = smelt::cli::run(argc, argv);
  return static_cast<int>(std::max(status, streams.finish()));
}
