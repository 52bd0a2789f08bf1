#include "remote/agents.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/files.h"
#include "os/folder.h"
#include "remote/transport.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

constexpr const char* how_to_get_standalone =
    "Run `make agent FOR=aarch64` in the checkout, or install the package nngauge_agent_aarch64 "
    "beside nngauge (docs/install.md)";

AgentInfo info_of(const char* platform, const char* name, const char* serves, const char* cure) {
  const auto agent = find_agent(platform);
  if (!agent) return {name, serves, ToolState::missing, cure};
  std::vector<std::string> backends;
  for (const fs::path& folder : os::list_folder(agent->folder).folders) {
    const std::string backend = folder.filename();
    if (fs::exists(folder / ("libnngauge_" + backend + ".so"))) backends.push_back(backend);
  }
  return {name, serves, ToolState::ready, "With " + join(backends, ", ")};
}

}  // namespace

std::optional<AgentFiles> find_agent(const std::string& platform) {
  const auto program = os::find_own_file(fmt::format("agents/{}/{}", platform, agent_program));
  if (!program) return std::nullopt;
  const fs::path folder = program->parent_path();
  const bool standalone = fs::exists(folder / agent_libraries / agent_loader);
  return AgentFiles{standalone ? os::AgentKind::standalone : os::AgentKind::native, folder};
}

AgentFiles standalone_agent() {
  const auto agent = find_agent(standalone_platform);
  if (agent && agent->kind == os::AgentKind::standalone) return *agent;
  throw DeviceError(fmt::format("the standalone agent is not here. {}.", how_to_get_standalone));
}

std::vector<AgentInfo> list_agents() {
  const auto emulator = os::find_program(emulator_program());
  return {info_of(standalone_platform, "standalone", "--on arm, and any 64-bit ARM device's CPU",
                  how_to_get_standalone),
          {"emulator", "--on arm", emulator ? ToolState::ready : ToolState::missing,
           emulator ? emulator->string() : how_to_get_emulator},
          info_of("ohos-aarch64", "native, ohos", "An OpenHarmony board, with its NPU",
                  "Run `OHOS_NDK=SDK/native make agent FOR=ohos`"),
          info_of("android-aarch64", "native, android", "Android, with the NDK's builds",
                  "Run `ANDROID_NDK=NDK make agent FOR=android`")};
}

}  // namespace nngauge::remote
