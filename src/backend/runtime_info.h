#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge {

struct DeviceInfo {
  std::string kind;  // What `--device` takes: "cpu", "npu".
  std::string name;
};
NNGAUGE_JSON_DECLARE(DeviceInfo);

struct OptionInfo {
  std::string key;
  std::string fallback;
  std::vector<std::string> choices;  // Empty where any text is allowed.
  std::string help;
};
NNGAUGE_JSON_DECLARE(OptionInfo);

// What a backend has on this machine.
struct RuntimeInfo {
  std::string backend;
  std::string runtime;
  std::string version;
  std::vector<std::string> extensions;
  std::optional<std::string> unavailable;  // Why, and the way to get it.
  std::vector<DeviceInfo> devices;
  std::vector<OptionInfo> options;
  std::vector<std::string> notes;
  std::map<std::string, std::string> self_test;  // Check to "pass", "fail: ..", "unsupported: ..".
};
NNGAUGE_JSON_DECLARE(RuntimeInfo);

}  // namespace nngauge
