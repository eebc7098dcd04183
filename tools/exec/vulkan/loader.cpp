#include "tools/exec/vulkan/loader.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

namespace smelt::vulkan {
namespace {

constexpr const char* driver_files = "VK_ICD_FILENAMES";
constexpr const char* driver_filter = "VK_LOADER_DRIVERS_SELECT";

void set_default(const char* variable, const char* value) { setenv(variable, value, 0); }

bool user_chose_drivers() {
  constexpr const char* variables[] = {driver_files, "VK_DRIVER_FILES", "VK_ADD_DRIVER_FILES",
                                       "VK_LOADER_DRIVERS_DISABLE", driver_filter};
  return std::ranges::any_of(variables, [](const char* name) { return std::getenv(name); });
}

/// The driver's manifest in a prefix such as a conda environment. Empty if it has none.
std::string lavapipe_in(const char* prefix) {
  if (prefix == nullptr || *prefix == '\0') return "";
  std::error_code ignored;
  const auto folder = std::filesystem::path(prefix) / "share/vulkan/icd.d";
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    if (file.path().filename().string().starts_with("lvp_")) return file.path().string();
  }
  return "";
}

[[noreturn]] void missing(const std::string& what) {
  throw exec::RunError(exec::RunError::Cause::missing_tool,
                       "found no " + what +
                           ": on Debian, install libvulkan1 and mesa-vulkan-drivers; on macOS, "
                           "brew install vulkan-loader molten-vk");
}

/// macOS does not look for libraries where Homebrew or the Vulkan SDK puts them.
bool open_macos_loader() {
  const char* const sdk = std::getenv("VULKAN_SDK");
  for (const std::string prefix :
       {sdk != nullptr ? sdk : "/usr/local", "/opt/homebrew", "/usr/local"}) {
    void* const loader = dlopen((prefix + "/lib/libvulkan.1.dylib").c_str(), RTLD_NOW);
    void* const entry = loader != nullptr ? dlsym(loader, "vkGetInstanceProcAddr") : nullptr;
    if (entry == nullptr) continue;
    volkInitializeCustom(reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry));
    return true;
  }
  return false;
}

/// Null if there is no driver. The loader hides those that are not fully conformant, as MoltenVK
/// is not, unless it is asked for them. An old loader has no way to ask, and hides none.
VkInstance create_instance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "smelt",
                                      .apiVersion = VK_API_VERSION_1_3};
  const char* const extension = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR,
                            .pApplicationInfo = &application,
                            .enabledExtensionCount = 1,
                            .ppEnabledExtensionNames = &extension};
  VkInstance instance{};
  VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
    info.flags = 0;
    info.enabledExtensionCount = 0;
    result = vkCreateInstance(&info, nullptr, &instance);
  }
  return result == VK_SUCCESS ? instance : nullptr;
}

/// Makes an instance from the drivers that the environment allows. Null if no device will do.
VkPhysicalDevice best_device() {
  VkInstance instance = create_instance();
  if (!instance) return nullptr;
  volkLoadInstance(instance);
  VkPhysicalDevice first{};
  for (VkPhysicalDevice device :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_2) continue;
    if (std::string_view(properties.deviceName).starts_with("llvmpipe")) return device;
    if (!first) first = device;
  }
  return first;
}

}  // namespace

VkPhysicalDevice find_physical_device() {
  // Without worker threads, lavapipe runs invocations in the same order every time.
  set_default("LP_NUM_THREADS", "0");
  // Lavapipe otherwise gives a whole quad the explicit or least level of detail of its first pixel.
  set_default("GALLIVM_PERF", "no_quad_lod");
  // A shader is seldom seen twice, so a cache would only fill the user's home.
  set_default("MESA_SHADER_CACHE_DISABLE", "true");
  // Mesa's layer that orders devices asks the display server for its own.
  if (!std::getenv("MESA_VK_DEVICE_SELECT")) set_default("NODEVICE_SELECT", "1");
  if (volkInitialize() != VK_SUCCESS && !open_macos_loader()) missing("Vulkan loader");

  if (!user_chose_drivers()) {
    // One that was installed on purpose is likely newer than the system's.
    for (const char* const variable : {"SMELT_LAVAPIPE", "CONDA_PREFIX"}) {
      const std::string manifest = lavapipe_in(std::getenv(variable));
      if (manifest.empty()) continue;
      set_default(driver_files, manifest.c_str());
      if (VkPhysicalDevice lavapipe = best_device()) return lavapipe;
      unsetenv(driver_files);
    }
    // Other drivers take time to load, and are not wanted if lavapipe is there.
    set_default(driver_filter, "lvp_*");
    if (VkPhysicalDevice lavapipe = best_device()) return lavapipe;
    unsetenv(driver_filter);
  }
  VkPhysicalDevice device = best_device();
  if (!device) missing("device with Vulkan 1.2");
  return device;
}

}  // namespace smelt::vulkan
