#include "tools/cli/standard_streams.hpp"

#include <iostream>

#include "tools/cli/failure.hpp"
#include "tools/support/process.hpp"
#include "tools/support/write.hpp"

namespace smelt::cli {

StandardStreams::StandardStreams() : usual_(std::cout.rdbuf(this)) {}

StandardStreams::~StandardStreams() { std::cout.rdbuf(usual_); }

int StandardStreams::sync() {
  if (!error_) error_ = support::write_file("-", str());
  str("");
  return 0;
}

ExitStatus StandardStreams::finish() {
  sync();
  if (const std::error_code error = support::close_standard_output(); !error_) error_ = error;
  if (!error_) return ExitStatus::done;
  return report_setup_failure("cannot write to standard output: " + error_.message());
}

}  // namespace smelt::cli
