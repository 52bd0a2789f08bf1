#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/enum.h"
#include "base/json_fwd.h"

namespace nngauge {

// What --device asks for.
enum class Device : std::uint8_t { cpu, npu, gpu };
constexpr auto enum_names(Device) { return std::array{"cpu", "npu", "gpu"}; }

// What ran a model, as its backend names it: a Device, several joined by '+', "gpu-software",
// "unknown", or a word of the runtime's own, such as "metal".
class UsedDevice {
 public:
  UsedDevice(Device device = Device::cpu) : name_(name_of(device)) {}
  explicit UsedDevice(std::string name) : name_(std::move(name)) {}
  static UsedDevice unknown() { return UsedDevice("unknown"); }

  [[nodiscard]] const std::string& name() const { return name_; }
  // A GPU, alone or with the CPU.
  [[nodiscard]] bool has_gpu() const { return name_ == "gpu" || name_ == "gpu+cpu"; }
  // A GPU's driver that computes on the CPU. Its times are never ranked.
  [[nodiscard]] bool is_software() const { return name_ == "gpu-software"; }
  bool operator==(const UsedDevice&) const = default;

 private:
  std::string name_;
};
NNGAUGE_JSON_DECLARE(UsedDevice);

}  // namespace nngauge
