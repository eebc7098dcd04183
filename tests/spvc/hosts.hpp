// The ways in which hosts ask for MSL, and what they see of it.
#pragma once

#include "tests/spvc/library.hpp"

namespace smelt::test {

struct Host {
  const char* name;
  void (*set_up)(const Session&);
};

std::span<const Host> hosts();

/// The entry point's name, each resource's slots, the buffers that the shader needs, and the
/// attributes in the MSL by which a host binds and links it.
std::string describe_result(const Session& session, const std::string& msl);

}  // namespace smelt::test
