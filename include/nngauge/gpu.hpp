// What the backends that reach a GPU share: the choice of an adapter, and the labels of a case.
#pragma once

#include <optional>
#include <set>

#include "nngauge/model_cache.hpp"

namespace nng::gpu {

inline constexpr Option adapter_option{
    "adapter", "auto", "", "For --device gpu: an adapter's number, or a part of its name"};
inline constexpr std::array options{adapter_option, cache, cache_dir};

inline constexpr const char* install_a_driver =
    "Install the Vulkan driver of your GPU and Vulkan's loader, which on Debian is libvulkan1 "
    "(docs/gpu.md)";

enum class Kind : std::uint8_t {
  discrete,
  integrated,
  other,
  software,
  unusable
};  // The best first.

struct Adapter {
  std::string name;
  std::string driver;
  std::string api;
  Kind kind = Kind::other;
  std::uint32_t vendor_id = 0;
  std::uint32_t device_id = 0;
  bool has_fp16 = false;

  bool operator==(const Adapter&) const = default;
};

// A virtual machine or a translation layer may pass a software driver on as a GPU.
inline Kind kind_of(const std::string& name, Kind stated) {
  for (const char* known : {"LLVMPIPE", "LAVAPIPE", "SWIFTSHADER", "BASIC RENDER"}) {
    if (capitals(name).find(known) != std::string::npos) return Kind::software;
  }
  return stated;
}

// From Vulkan's own fields. `name` and `info` are empty before Vulkan 1.2.
inline Adapter vulkan_adapter(const std::string& device, std::uint32_t type, std::uint32_t version,
                              const std::string& name, const std::string& info) {
  constexpr std::array kinds{Kind::other, Kind::integrated, Kind::discrete, Kind::other,
                             Kind::software};
  const std::string release = info.empty() ? "version " + std::to_string(version) : info;
  return {device, name.empty() ? release : name + ' ' + release, "vulkan",
          kind_of(device, type < kinds.size() ? kinds.at(type) : Kind::other)};
}

inline void list(const Host& host, const std::vector<Adapter>& adapters) {
  for (const Adapter& one : adapters)
    host.adapter(one.name, one.driver, one.kind == Kind::software);
}

inline bool is_named(const LoadRequest& request) {
  const std::string asked = capitals(adapter_option.in(request));
  return !asked.empty() && asked != "AUTO";
}

// The place of the adapter that the request names; of several, or with no name, the best one's.
inline std::size_t choose(const std::vector<Adapter>& adapters, const LoadRequest& request) {
  const std::string asked = is_named(request) ? adapter_option.in(request) : "";
  // A longer number, such as 4090, is a part of a name.
  const bool is_number = (asked.size() == 1 || asked.size() == 2) &&
                         asked.find_first_not_of("0123456789") == std::string::npos;
  std::optional<std::size_t> best;
  std::string known;
  for (std::size_t i = 0; i < adapters.size(); ++i) {
    const bool fits = is_number
                          ? std::stoul(asked) == i
                          : capitals(adapters[i].name).find(capitals(asked)) != std::string::npos;
    if (fits && (!best || adapters[i].kind < adapters[*best].kind)) best = i;
    known += (i > 0 ? "; " : "") + std::to_string(i) + ", " + adapters[i].name;
  }
  if (best) return *best;
  throw Unavailable("there is no adapter '" + asked + "'. Give the number or a part of the name " +
                    "of one of these: " + known);
}

// Where a model's operators run.
struct Placement {
  std::size_t on_gpu = 0;
  std::size_t on_cpu = 0;
  std::set<std::string> cpu_types;

  void add(const std::string& type, bool runs_on_gpu) {
    ++(runs_on_gpu ? on_gpu : on_cpu);
    if (!runs_on_gpu) cpu_types.insert(type);
  }
  [[nodiscard]] bool is_all_cpu() const { return on_gpu == 0 && on_cpu > 0; }
};

// Gives the effect "device", and those that go with it.
inline void report(const Host& host, const Adapter& adapter, const Placement& placement) {
  const char* device = placement.on_cpu > 0 ? "gpu+cpu" : "gpu";
  if (placement.is_all_cpu()) device = "cpu";
  // Its inputs and outputs may still pass through the driver.
  if (adapter.kind == Kind::software) device = "gpu-software";
  host.effect("device", device);
  host.effect("adapter", adapter.name);
  host.effect("driver", adapter.driver);
  host.effect("gpu_api", adapter.api);
  host.effect("gpu_operators", std::to_string(placement.on_gpu));
  host.effect("cpu_operators", std::to_string(placement.on_cpu));
  std::string types;
  for (const std::string& type : placement.cpu_types) types += (types.empty() ? "" : ", ") + type;
  if (!types.empty()) host.effect("cpu_operator_types", types);
  if (!placement.is_all_cpu()) host.effect("denormals", "unknown");
}

}  // namespace nng::gpu
