// Lists Vulkan's adapters, for runtimes that do not. The loader is opened at run time, so that a
// plug-in also loads on a machine that has none.
#pragma once

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#include "nngauge/gpu.hpp"

namespace nng::gpu {

// The little that is needed of Vulkan 1.2. tests/gpu/ holds it to the real header.
namespace vk {

using Text = std::array<char, 256>;

struct Application {
  std::uint32_t type = 0;
  const void* next = nullptr;
  const char* name = "nngauge";
  std::uint32_t version = 0;
  const char* engine = nullptr;
  std::uint32_t engine_version = 0;
  std::uint32_t api_version = (1U << 22U) | (1U << 12U);  // 1.1
};

struct InstanceInfo {
  std::uint32_t type = 1;
  const void* next = nullptr;
  std::uint32_t flags = 0;
  const Application* application = nullptr;
  std::uint32_t layer_count = 0;
  const char* const* layers = nullptr;
  std::uint32_t extension_count = 0;
  const char* const* extensions = nullptr;
};

struct Driver {
  std::uint32_t type = 1000196000;
  void* next = nullptr;
  std::uint32_t id = 0;
  Text name{};
  Text info{};
  std::uint32_t conformance = 0;
};

struct Properties {
  std::uint32_t type = 1000059001;
  Driver* next = nullptr;
  std::uint32_t api_version = 0;
  std::uint32_t driver_version = 0;
  std::uint32_t vendor_id = 0;
  std::uint32_t device_id = 0;
  std::uint32_t device_type = 0;
  Text name{};
  std::array<std::uint64_t, 68> limits{};
};

struct Float16 {
  std::uint32_t type = 1000082000;
  void* next = nullptr;
  std::uint32_t has_float16 = 0;
  std::uint32_t has_int8 = 0;
};

struct Features {
  std::uint32_t type = 1000059000;
  Float16* next = nullptr;
  std::array<std::uint32_t, 55> others{};
};

}  // namespace vk

// In the loader's order, and never empty.
inline std::vector<Adapter> vulkan_adapters() {
#if defined(__ANDROID__) || defined(__OHOS__)
  void* const loader = dlopen("libvulkan.so", RTLD_NOW | RTLD_LOCAL);
#else
  void* const loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
#endif
  if (loader == nullptr)
    throw Unavailable(std::string("this machine has no Vulkan. ") + install_a_driver);
  const auto call = [&]<class... Arguments>(const char* name, Arguments... arguments) {
    return reinterpret_cast<std::int32_t (*)(Arguments...)>(dlsym(loader, name))(arguments...);
  };
  const auto ask = [&]<class Answer>(const char* name, void* device, Answer* answer) {
    reinterpret_cast<void (*)(void*, Answer*)>(dlsym(loader, name))(device, answer);
  };
  // It is kept, so that the runtime does not start the drivers a second time.
  static void* instance = nullptr;
  void* const earlier = instance;
  const vk::Application application;
  const vk::InstanceInfo info{.application = &application};
  const void* const no_allocator = nullptr;
  std::array<void*, 64> devices{};
  auto count = static_cast<std::uint32_t>(devices.size());
  if (dlsym(loader, "vkGetPhysicalDeviceProperties2") == nullptr ||
      call("vkCreateInstance", &info, no_allocator, &instance) != 0 ||
      call("vkEnumeratePhysicalDevices", instance, &count, devices.data()) < 0 || count == 0) {
    instance = earlier;
    throw Unavailable(std::string("Vulkan finds no adapter on this machine. ") + install_a_driver);
  }
  if (earlier != nullptr) ask("vkDestroyInstance", earlier, no_allocator);

  std::vector<Adapter> adapters;
  for (std::uint32_t i = 0; i < count; ++i) {
    vk::Driver driver;
    vk::Properties own{.next = &driver};
    ask("vkGetPhysicalDeviceProperties2", devices.at(i), &own);
    vk::Float16 float16;
    vk::Features features{.next = &float16};
    ask("vkGetPhysicalDeviceFeatures2", devices.at(i), &features);
    Adapter& adapter =
        adapters.emplace_back(vulkan_adapter(own.name.data(), own.device_type, own.driver_version,
                                             driver.name.data(), driver.info.data()));
    adapter.vendor_id = own.vendor_id;
    adapter.device_id = own.device_id;
    adapter.has_fp16 = float16.has_float16 != 0;
  }
  return adapters;
}

// While it lives, the loader on Linux and Mesa's layer put this adapter first. Nothing else steers
// a runtime that has no setting for it, so check afterwards which one it took.
class PutFirst {
 public:
  PutFirst(const std::vector<Adapter>& adapters, std::size_t index) {
    const Adapter& wanted = adapters.at(index);
    if (std::find(adapters.begin(), adapters.end(), wanted) - adapters.begin() !=
        static_cast<std::ptrdiff_t>(index)) {
      throw Unavailable("this runtime cannot tell adapter " + std::to_string(index) +
                        " from an earlier one of the same kind. Give that one");
    }
    std::array<char, 32> ids{};
    std::snprintf(ids.data(), ids.size(), "%x:%x", wanted.vendor_id, wanted.device_id);
    set("VK_LOADER_DEVICE_SELECT", ids.data());
    set("MESA_VK_DEVICE_SELECT", std::string(ids.data()) + '!');
  }
  PutFirst(const PutFirst&) = delete;
  PutFirst& operator=(const PutFirst&) = delete;
  ~PutFirst() {
    for (const auto& [variable, value] : before_) {
      if (value) {
        setenv(variable, value->c_str(), 1);
      } else {
        unsetenv(variable);
      }
    }
  }

 private:
  void set(const char* variable, const std::string& value) {
    const char* const before = std::getenv(variable);
    before_.emplace_back(variable,
                         before != nullptr ? std::optional<std::string>(before) : std::nullopt);
    setenv(variable, value.c_str(), 1);
  }

  std::vector<std::pair<const char*, std::optional<std::string>>> before_;
};

inline Unavailable took_another(const std::string& runtime, const std::string& taken,
                                const std::string& wanted) {
  return Unavailable(runtime + " took " + taken + ", not " + wanted +
                     ". If it can use that one, hide the others: set VK_DRIVER_FILES to its "
                     "driver's file in /usr/share/vulkan/icd.d");
}

}  // namespace nng::gpu
