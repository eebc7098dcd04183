// A cut may make smelt itself crash, so each check runs in a child process.
#include "tools/check/reduce/symptoms.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "tools/check/reduce/script.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/support/child.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/scratch.hpp"
#include "tools/support/shell.hpp"

namespace smelt::reduce {
namespace {

[[noreturn]] void refuse_original(const std::string& why) {
  throw exec::RunError(exec::RunError::Cause::refused, "there is nothing to reduce: " + why);
}

/// The outer shell turns a crash into an exit status.
support::Child run_command(const exec::Words& module, const Failing& failing) {
  const support::ScratchFolder folder;
  const exec::Bytes bytes = exec::to_bytes(module);
  const std::string path = folder.write("in.spv", std::string(bytes.begin(), bytes.end()));
  const std::string script =
      support::concat("ulimit -t ", failing.time_limit.count(), "\n",
                      boost::replace_all_copy(failing.command, "{in}", support::shell_quote(path)));
  return support::run_program({"/bin/sh", "-c", R"(sh -c "$0"; exit $?)", script}, std::nullopt);
}

}  // namespace

Test keeps_failing(const exec::Words& original, const Failing& failing) {
  const support::Child first = run_command(original, failing);
  if (first.succeeded() || first.code == support::status_not_found ||
      first.messages.find(failing.match) == std::string::npos) {
    refuse_original(support::concat("the check ", first.describe_ending(),
                                    first.messages.empty() ? "" : ", and printed:\n",
                                    first.messages));
  }
  return [failing, status = first.code](const exec::Words& module) {
    const support::Child child = run_command(module, failing);
    return child.code == status && child.messages.find(failing.match) != std::string::npos;
  };
}

Test keeps_differing(const exec::Words& original, const verify::Request& request) {
  const auto check = [driver = vulkan::find_driver(), toolchain = metal::Toolchain()](
                         const exec::Words& module, const verify::Request& wanted) {
    const auto require_difference = [&] {
      const suite::Finding finding = verify::check(module, wanted, toolchain, driver);
      if (finding.verdict != suite::Verdict::failed) throw std::runtime_error(finding.detail);
      return std::string();
    };
    return support::run_in_child(require_difference, std::nullopt);
  };
  // Each step that loses the difference would search to the end, so none does unless it must.
  verify::Request quickest = request;
  quickest.searches = false;
  if (!check(original, quickest).succeeded()) {
    quickest = request;
    if (const support::Child first = check(original, request); !first.succeeded()) {
      refuse_original(first.ending == support::Child::Ending::failed
                          ? "the MSL does not differ\n" + first.messages
                          : "the check " + first.describe_ending());
    }
  }
  return [=](const exec::Words& module) { return check(module, quickest).succeeded(); };
}

std::optional<std::string> try_script(const exec::Words& module, const verify::Request& request) {
  const support::Child child =
      support::run_in_child([&] { return script_of_difference(module, request); }, std::nullopt);
  return child.succeeded() ? std::optional(child.result) : std::nullopt;
}

}  // namespace smelt::reduce
