#include "tools/input/dxbc.hpp"

#include <cstddef>
// It relies on the line above.
#include <vkd3d_shader.h>

#include <cstdlib>
#include <mutex>
#include <span>

#include "tools/input/direct3d.hpp"
#include "tools/input/refuse.hpp"
#include "tools/support/child.hpp"

namespace smelt::input {
namespace {

/// A UAV's counter has the UAV's binding plus this.
constexpr unsigned first_counter = 1024;

void require(int status, const char* messages) {
  if (status < 0)
    throw std::runtime_error(
        messages != nullptr && *messages != 0 ? messages : "error " + std::to_string(status));
}

/// Runs in a child process, so it frees nothing.
std::string compile(std::string_view bytes) {
  // UAV buffers stay texel buffers: as storage buffers, version 1.2 makes invalid SPIR-V of some.
  vkd3d_shader_scan_descriptor_info scan{VKD3D_SHADER_STRUCTURE_TYPE_SCAN_DESCRIPTOR_INFO, nullptr,
                                         nullptr, 0};
  const vkd3d_shader_code source{std::data(bytes), bytes.size()};
  vkd3d_shader_compile_info info{VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
                                 &scan,
                                 source,
                                 VKD3D_SHADER_SOURCE_DXBC_TPF,
                                 VKD3D_SHADER_TARGET_SPIRV_BINARY,
                                 nullptr,
                                 0,
                                 VKD3D_SHADER_LOG_ERROR,
                                 "bytecode"};
  char* messages = nullptr;
  const int scanned = vkd3d_shader_scan(&info, &messages);
  require(scanned, messages);

  std::vector<vkd3d_shader_resource_binding> bindings;
  std::vector<vkd3d_shader_uav_counter_binding> counters;
  for (const vkd3d_shader_descriptor_info& each :
       std::span(scan.descriptors, scan.descriptor_count)) {
    // By vkd3d_shader_descriptor_type: t, u, b and s.
    constexpr unsigned sets[] = {1, 3, 0, 2};
    const unsigned set = 4 * each.register_space + sets[each.type];
    bindings.push_back({each.type,
                        each.register_space,
                        each.register_index,
                        VKD3D_SHADER_VISIBILITY_ALL,
                        VKD3D_SHADER_BINDING_FLAG_BUFFER | VKD3D_SHADER_BINDING_FLAG_IMAGE,
                        {set, each.register_index, each.count}});
    if ((each.flags & VKD3D_SHADER_DESCRIPTOR_INFO_FLAG_UAV_COUNTER) != 0) {
      counters.push_back({each.register_space,
                          each.register_index,
                          VKD3D_SHADER_VISIBILITY_ALL,
                          {set, first_counter + each.register_index, 1},
                          0});
    }
  }
  // In Direct3D, a discarded pixel goes on as a helper.
  constexpr vkd3d_shader_spirv_extension demote =
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION;
  vkd3d_shader_spirv_target_info target{};
  target.type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO;
  target.environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_VULKAN_1_0;
  target.extensions = &demote;
  target.extension_count = 1;
  const vkd3d_shader_interface_info interface{VKD3D_SHADER_STRUCTURE_TYPE_INTERFACE_INFO,
                                              &target,
                                              bindings.data(),
                                              unsigned(bindings.size()),
                                              nullptr,
                                              0,
                                              nullptr,
                                              0,
                                              counters.data(),
                                              unsigned(counters.size())};
  info.next = &interface;
  vkd3d_shader_code spirv{};
  const int compiled = vkd3d_shader_compile(&info, &spirv, &messages);
  require(compiled, messages);
  return {static_cast<const char*>(spirv.code), spirv.size};
}

}  // namespace

Module compile_dxbc(std::string_view bytes) {
  // The library can crash on damaged bytecode, and only prints what it leaves out of the SPIR-V.
  static std::mutex one_child;
  const std::lock_guard lock(one_child);
  const support::Child child = support::run_in_child(
      [&] {
        setenv("VKD3D_SHADER_DEBUG", "fixme", 1);
        return compile(bytes);
      },
      std::chrono::seconds(10));
  const std::size_t unhandled = child.messages.find("Unhandled instruction");
  if (!child.succeeded() || unhandled != std::string::npos) {
    const std::string said = child.messages.substr(child.succeeded() ? unhandled : 0, 300);
    return refuse(
        {"libvkd3d-shader cannot read this Direct3D bytecode; compile the HLSL with dxc -spirv. "
         "It " +
         (said.empty() ? child.describe_ending() : "says: " + said.substr(0, said.find('\n')))});
  }
  Module module = decode(child.result);
  module.semantics = read_semantics(bytes);
  return module;
}

}  // namespace smelt::input
