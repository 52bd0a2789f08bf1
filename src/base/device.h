#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/enum.h"
#include "base/json_fwd.h"

namespace nngauge {

// What --device asks for.
enum class Device : std::uint8_t { cpu, npu };
constexpr auto enum_names(Device) { return std::array{"cpu", "npu"}; }

// What ran a model, as its backend names it: a Device, several joined by '+', "unknown", or a word
// of the runtime's own, such as "opencl".
class UsedDevice {
 public:
  UsedDevice(Device device = Device::cpu) : name_(name_of(device)) {}
  explicit UsedDevice(std::string name) : name_(std::move(name)) {}
  static UsedDevice unknown() { return UsedDevice("unknown"); }

  [[nodiscard]] const std::string& name() const { return name_; }
  bool operator==(const UsedDevice&) const = default;

 private:
  std::string name_;
};
NNGAUGE_JSON_DECLARE(UsedDevice);

}  // namespace nngauge
