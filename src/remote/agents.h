// The agents that this installation can push.
#pragma once

#include <filesystem>

#include "os/machine.h"
#include "result/doctor.h"

namespace nngauge::remote {

inline constexpr const char* agent_program = "nngauge-agent";
// A standalone agent has this folder beside its program, with the loader and the libraries.
inline constexpr const char* agent_libraries = "lib";
inline constexpr const char* agent_loader = "ld-linux-aarch64.so.1";
inline constexpr const char* standalone_platform = "linux-aarch64";

struct AgentFiles {
  os::AgentKind kind = os::AgentKind::native;
  std::filesystem::path folder;  // With the program, and a folder for each backend.
};

// For a platform such as "android-aarch64".
std::optional<AgentFiles> find_agent(const std::string& platform);

// Throws a DeviceError, which says how to get it, where it is missing.
AgentFiles standalone_agent();

std::vector<AgentInfo> list_agents();

}  // namespace nngauge::remote
