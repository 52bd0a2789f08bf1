#pragma once

#include <optional>
#include <string>

#include "base/enum.h"
#include "os/sensors.h"

namespace nngauge::os {

// What runs the models on another device. A native agent is built for that device's own system; a
// standalone one brings its loader and libraries, and has the runtimes' Linux builds.
enum class AgentKind : std::uint8_t { native, app, standalone };
constexpr auto enum_names(AgentKind) { return std::array{"native", "app", "standalone"}; }

// What cannot be read on this system is empty.
struct Machine {
  std::string system;  // "Debian GNU/Linux 12 (bookworm)"
  std::string kernel;
  std::string architecture;
  std::string cpu;
  int cores = 0;  // Those that this process may use.
  double memory_mb = 0;
  std::optional<std::string> governor;
  std::optional<std::string> product;  // Of a phone or a board.
  std::vector<CoreKind> core_kinds;
  std::optional<double> free_memory_mb;  // What could be allocated now without swapping.
  std::optional<double> temperature_c;
  std::optional<AgentKind> agent;  // With --on.
  bool emulated = false;           // Its arithmetic is real, and its times and memory are not.
};
NNGAUGE_JSON_DECLARE(Machine);

Machine this_machine();

// CPU time since some moment in the past, over all cores.
struct CpuTimes {
  double all_s = 0;     // With idle time.
  double others_s = 0;  // Taken by other programs and other virtual machines.
};
// This program's children count as others until they have ended.
std::optional<CpuTimes> cpu_times();

// The most that this program has had resident; unlike getrusage, it forgets what preceded exec.
std::optional<double> own_peak_rss_mb();

}  // namespace nngauge::os
