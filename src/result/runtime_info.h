#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/device.h"

namespace nngauge {

struct DeviceInfo {
  Device kind = Device::cpu;
  std::string name;
  std::optional<std::string> driver;  // Of a GPU's adapter.
  bool software = false;              // That driver computes on the CPU.
};
NNGAUGE_JSON_DECLARE(DeviceInfo);

struct OptionInfo {
  std::string key;
  std::string fallback;
  std::vector<std::string> choices;  // Empty where any text is allowed.
  std::string help;
};
NNGAUGE_JSON_DECLARE(OptionInfo);

enum class TestOutcome : std::uint8_t { pass, fail, unsupported };
constexpr auto enum_names(TestOutcome) { return std::array{"pass", "fail", "unsupported"}; }

// One check of a self-test. A plug-in and JSON give it as "pass", "fail: why" or "unsupported:
// why".
struct SelfTest {
  SelfTest(std::string said = "pass");

  TestOutcome outcome = TestOutcome::pass;
  std::string text;
};
NNGAUGE_JSON_DECLARE(SelfTest);

// What a probe does beyond asking for the runtime, its usual devices and its options.
enum class Probing : std::uint8_t { plain, self_test, adapters };
constexpr auto enum_names(Probing) { return std::array{"plain", "self_test", "adapters"}; }

// What a backend has on this machine.
struct RuntimeInfo {
  std::string backend;
  std::string runtime;
  std::string version;
  std::vector<std::string> extensions;
  std::optional<std::string> unavailable;  // Why, and the way to get it.
  std::vector<DeviceInfo> devices;
  bool reaches_gpu = false;           // Its adapters can be listed, which loads their drivers.
  std::optional<std::string> no_gpu;  // Why that gave none, and the way to get one.
  std::vector<OptionInfo> options;
  std::vector<std::string> notes;
  std::map<std::string, SelfTest> self_test;  // By the check's name.
};
NNGAUGE_JSON_DECLARE(RuntimeInfo);

}  // namespace nngauge
