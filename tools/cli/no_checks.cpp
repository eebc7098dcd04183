// Stands in for the checking commands where SMELT_BUILD_CHECKS leaves them out.
#include "tools/cli/check_commands.hpp"
#include "tools/cli/failure.hpp"

namespace smelt::cli {
namespace {

ExitStatus report_not_built() {
  return report_setup_failure(
      "this smelt was built without the commands test, verify, fuzz and reduce.\n"
      "They need Linux or macOS.\n"
      "On Debian or with Homebrew, run the command as 'tools/dev run COMMAND ...', which installs "
      "and builds what "
      "it needs.\n"
      "Or install Vulkan-Headers, volk, cereal and Boost.Context, and build again:\n"
      "  apt-get install " SMELT_CHECK_PACKAGES
      "\n"
      "  cmake -S . -B build -DSMELT_BUILD_CHECKS=ON && cmake --build build");
}

}  // namespace

ExitStatus run_test(const Request& /*request*/) { return report_not_built(); }
ExitStatus run_verify(const Request& /*request*/) { return report_not_built(); }
ExitStatus run_fuzz(const Request& /*request*/) { return report_not_built(); }
ExitStatus run_reduce(const Request& /*request*/) { return report_not_built(); }

}  // namespace smelt::cli
