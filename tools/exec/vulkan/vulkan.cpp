#include "tools/exec/vulkan/vulkan.hpp"

#include <chrono>
#include <sstream>

#include "tools/exec/vulkan/capabilities.hpp"
#include "tools/exec/vulkan/descriptors.hpp"
#include "tools/exec/vulkan/draw.hpp"
#include "tools/exec/vulkan/limits.hpp"
#include "tools/exec/vulkan/pipeline.hpp"
#include "tools/exec/vulkan/stage.hpp"

namespace smelt::vulkan {

/// A job's memory on the device, and the descriptors for it.
struct Bound {
  Bound(const Device& device, const Pipeline& pipeline, const exec::Job& job)
      : resources(upload(device, job)),
        sets(make_descriptor_sets(device, pipeline.layout, job, resources)) {}

  Resources resources;
  std::vector<VkDescriptorSet> sets;
};

namespace {

void push_constants(const Device& device, VkCommandBuffer commands, const Pipeline& pipeline,
                    const Buffer& source) {
  std::vector<std::byte> bytes(source.bytes.begin(), source.bytes.end());
  bytes.resize(device.limits.maxPushConstantsSize);
  vkCmdPushConstants(commands, pipeline.layout.handle, pipeline.stages, 0, count(bytes),
                     bytes.data());
}

void record_job(const Device& device, VkCommandBuffer commands, const Pipeline& pipeline,
                const exec::Job& job, const Bound& bound) {
  const VkPipelineBindPoint bind_point = describe(pipeline.stage).bind_point;
  vkCmdBindPipeline(commands, bind_point, pipeline.handle);
  if (!bound.sets.empty()) {
    vkCmdBindDescriptorSets(commands, bind_point, pipeline.layout.handle, 0, count(bound.sets),
                            bound.sets.data(), 0, nullptr);
  }
  if (job.push_constants)
    push_constants(device, commands, pipeline, bound.resources.buffers[*job.push_constants]);
  if (pipeline.stage == Stage::compute) {
    const auto [x, y, z] = std::get<exec::Dispatch>(job.work).workgroups;
    vkCmdDispatch(commands, x, y, z);
  } else {
    draw(device, commands, pipeline.pass, job, bound.resources);
  }
  record_downloads(commands, job, bound.resources);
}

Pipeline prepare(const Device& device, const exec::Shader& shader,
                 std::span<const exec::Job> jobs) {
  check_module(device, shader);
  for (const exec::Job& job : jobs) check_limits(device, job);
  return make_pipeline(device, shader, jobs.front());
}

std::vector<exec::Outcome> run_here(const exec::Shader& shader, std::span<const exec::Job> jobs) {
  const Device device = open_device();
  const Pipeline pipeline = prepare(device, shader, jobs);
  std::vector<exec::Outcome> outcomes;
  for (const exec::Job& job : jobs) {
    const Bound bound(device, pipeline, job);
    device.execute(
        [&](VkCommandBuffer commands) { record_job(device, commands, pipeline, job, bound); });
    outcomes.push_back({.memory = job.memory});
    download(job, bound.resources, outcomes.back().memory);
  }
  return outcomes;
}

/// The name on a line, and then words. Extensions can be told from features by their prefix.
std::string print(const Driver& driver) {
  std::ostringstream text;
  text << driver.name << '\n' << driver.subgroup_size;
  for (const std::string& feature : driver.features) text << ' ' << feature;
  for (const std::string& extension : driver.extensions) text << ' ' << extension;
  return text.str();
}

Driver parse(const std::string& printed) {
  std::istringstream text(printed);
  Driver driver;
  std::getline(text, driver.name) >> driver.subgroup_size;
  for (std::string word; text >> word;) {
    (word.starts_with("VK_") ? driver.extensions : driver.features).insert(word);
  }
  return driver;
}

}  // namespace

Driver find_driver() {
  const support::Child child =
      support::run_in_child([] { return print(describe_driver()); }, std::chrono::seconds(10));
  if (child.succeeded()) return parse(child.result);
  const bool explained = child.ending == support::Child::Ending::failed && !child.messages.empty();
  throw exec::RunError(exec::RunError::Cause::missing_tool,
                       explained ? child.messages : "the Vulkan driver " + child.describe_ending());
}

std::vector<exec::Outcome> run(const exec::Shader& shader, std::span<const exec::Job> jobs,
                               support::TimeLimit limit) {
  if (jobs.empty()) return {};
  auto outcomes = exec::isolate([&] { return run_here(shader, jobs); }, limit);
  // A fault comes alone, and nothing tells which job it was in.
  outcomes.resize(jobs.size(), {.fault = outcomes.front().fault});
  return outcomes;
}

struct Session::Parts {
  Parts(const exec::Shader& shader, const exec::Job& job)
      : pipeline(prepare(device, shader, {&job, 1})), bound(device, pipeline, job) {}

  Device device = open_device();
  Pipeline pipeline;
  Bound bound;
};

Session::Session(const exec::Shader& shader, const exec::Job& job)
    : parts_(std::make_unique<Parts>(shader, job)) {}

Session::~Session() = default;

void Session::run(const exec::Job& job, exec::Memory& memory) const {
  const Device& device = parts_->device;
  device.execute([&](VkCommandBuffer commands) {
    record_refill(device, commands, job, parts_->bound.resources);
    record_job(device, commands, parts_->pipeline, job, parts_->bound);
  });
  download(job, parts_->bound.resources, memory);
}

}  // namespace smelt::vulkan
