// The findings of `doctor`.
#pragma once

#include "result/runtime_info.h"
#include "result/target.h"

namespace nngauge {

enum class ToolState : std::uint8_t { ready, on_first_use, missing };
constexpr auto enum_names(ToolState) { return std::array{"ready", "on_first_use", "missing"}; }

struct ConverterInfo {
  Target target = Target::onnx;
  std::string tool;
  std::string version;
  ToolState state = ToolState::missing;
  std::string detail;  // Where it is, how large its download is, or how to get it.
};
NNGAUGE_JSON_DECLARE(ConverterInfo);

// A device that hdc or adb sees.
struct Attached {
  std::string address;  // What --on takes.
  std::string state;    // "ready", or else in the tool's own word.
  std::string name;
};
NNGAUGE_JSON_DECLARE(Attached);

// An agent, or the emulator that runs one.
struct AgentInfo {
  std::string name;
  std::string serves;
  ToolState state = ToolState::missing;
  std::string detail;  // What it holds, or how to get it.
};
NNGAUGE_JSON_DECLARE(AgentInfo);

struct Doctor {
  std::vector<RuntimeInfo> runtimes;
  std::vector<ConverterInfo> converters;
  std::vector<Attached> attached;
  std::vector<AgentInfo> agents;
};
NNGAUGE_JSON_DECLARE(Doctor);

}  // namespace nngauge
