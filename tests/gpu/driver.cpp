// A Vulkan driver that has SwiftShader compute, and says that it is a discrete GPU. It fails as
// NNGAUGE_TEST_FAULT says:
//
//   lost N     the device is lost at the Nth submission
//   memory N   the Nth allocation and all later ones fail
//   late N     each submission is done only N ms after it
//   narrow N   a work group may hold only N threads
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <sstream>
#include <string_view>
#include <thread>

#include "nngauge/vulkan_adapters.hpp"

namespace {

// What the backends declare for themselves.
namespace own = nng::gpu::vk;
static_assert(sizeof(own::Application) == sizeof(VkApplicationInfo));
static_assert(own::Application().api_version == VK_API_VERSION_1_1);
static_assert(sizeof(own::InstanceInfo) == sizeof(VkInstanceCreateInfo));
static_assert(sizeof(own::Driver) == sizeof(VkPhysicalDeviceDriverProperties));
static_assert(own::Driver().type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
static_assert(sizeof(own::Properties) == sizeof(VkPhysicalDeviceProperties2));
static_assert(own::Properties().type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
static_assert(sizeof(own::Float16) == sizeof(VkPhysicalDeviceShaderFloat16Int8Features));
static_assert(own::Float16().type ==
              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES);
static_assert(sizeof(own::Features) == sizeof(VkPhysicalDeviceFeatures2));
static_assert(own::Features().type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);

using Clock = std::chrono::steady_clock;

std::optional<int> fault(std::string_view wanted) {
  const char* const text = std::getenv("NNGAUGE_TEST_FAULT");
  std::string kind;
  int number = 0;
  std::istringstream(text != nullptr ? text : "") >> kind >> number;
  return kind == wanted ? std::optional(number) : std::nullopt;
}

template <class Function>
Function of_swiftshader(const char* name) {
  static void* const library = dlopen(SWIFTSHADER, RTLD_NOW);
  return reinterpret_cast<Function>(dlsym(library, name));
}

std::atomic<int> submissions = 0;
std::atomic<int> allocations = 0;
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is a constant initialisation.
constinit std::atomic<Clock::time_point> done;

bool is_lost() { return submissions >= fault("lost").value_or(INT32_MAX); }

// SwiftShader's function, in whose place `ours` is handed out.
template <auto ours>
decltype(ours) real = nullptr;

// ncnn asks for the loader's version. A driver has to accept any, but SwiftShader refuses 1.4.
VkResult create_instance(const VkInstanceCreateInfo* asked, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
  VkInstanceCreateInfo info = *asked;
  VkApplicationInfo application{};
  if (info.pApplicationInfo != nullptr) {
    application = *info.pApplicationInfo;
    application.apiVersion = std::min(application.apiVersion, VK_API_VERSION_1_3);
    info.pApplicationInfo = &application;
  }
  return real<create_instance>(&info, allocator, instance);
}

void rename(VkPhysicalDeviceProperties& properties) {
  properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  properties.vendorID = 0x7E57;
  properties.deviceID = NUMBER;
  if (const auto most = fault("narrow")) properties.limits.maxComputeWorkGroupInvocations = *most;
  std::snprintf(properties.deviceName, sizeof properties.deviceName, "Test double %c",
                '@' + NUMBER);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  real<get_properties>(device, properties);
  rename(*properties);
}

void get_properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
  real<get_properties2>(device, properties);
  rename(properties->properties);
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  if (++allocations >= fault("memory").value_or(INT32_MAX)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return real<allocate>(device, info, allocator, memory);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
  ++submissions;
  if (is_lost()) return VK_ERROR_DEVICE_LOST;
  done = Clock::now() + std::chrono::milliseconds(fault("late").value_or(0));
  return real<submit>(queue, count, infos, fence);
}

VkResult wait(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
              std::uint64_t timeout_ns) {
  if (is_lost()) return VK_ERROR_DEVICE_LOST;
  std::this_thread::sleep_until(done.load());
  return real<wait>(device, count, fences, all, timeout_ns);
}

VkResult fence_status(VkDevice device, VkFence fence) {
  if (is_lost()) return VK_ERROR_DEVICE_LOST;
  return Clock::now() < done.load() ? VK_NOT_READY : real<fence_status>(device, fence);
}

template <auto ours>
PFN_vkVoidFunction in_place_of(PFN_vkVoidFunction theirs) {
  real<ours> = reinterpret_cast<decltype(ours)>(theirs);
  return reinterpret_cast<PFN_vkVoidFunction>(ours);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name);

PFN_vkVoidFunction wrapped(std::string_view name, PFN_vkVoidFunction theirs) {
  if (theirs == nullptr) return nullptr;
  if (name == "vkCreateInstance") return in_place_of<create_instance>(theirs);
  if (name == "vkGetDeviceProcAddr") return in_place_of<device_function>(theirs);
  if (name == "vkGetPhysicalDeviceProperties") return in_place_of<get_properties>(theirs);
  if (name.starts_with("vkGetPhysicalDeviceProperties2"))
    return in_place_of<get_properties2>(theirs);
  if (name == "vkAllocateMemory") return in_place_of<allocate>(theirs);
  if (name == "vkQueueSubmit") return in_place_of<submit>(theirs);
  if (name == "vkWaitForFences") return in_place_of<wait>(theirs);
  return name == "vkGetFenceStatus" ? in_place_of<fence_status>(theirs) : theirs;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  return wrapped(name, real<device_function>(device, name));
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-identifier-naming): the loader's names.
extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
  return of_swiftshader<VkResult (*)(std::uint32_t*)>(__func__)(version);
}

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  return wrapped(name, of_swiftshader<PFN_vkGetInstanceProcAddr>(__func__)(instance, name));
}
// NOLINTEND(readability-identifier-naming)
#pragma GCC visibility pop
