#include "os/machine.h"

#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <numeric>

#include "base/json.h"
#include "os/threads.h"

namespace nngauge::os {
namespace {

// The rest of the first line of `file` that starts with `key`, without its separator and quotes.
std::optional<std::string> field(const char* file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    const auto start = line.find_first_not_of(" \t:=\"", key.size());
    if (start == std::string::npos) continue;
    return line.substr(start, line.find_last_not_of(" \"") - start + 1);
  }
  return std::nullopt;
}

std::optional<double> megabytes(const char* file, std::string_view key) {
  const auto kilobytes = field(file, key);
  if (!kilobytes) return std::nullopt;
  return static_cast<double>(std::strtoll(kilobytes->c_str(), nullptr, 10)) / 1024;
}

}  // namespace

Machine this_machine() {
  utsname names{};
  uname(&names);
  Machine machine;
  machine.system = field("/etc/os-release", "PRETTY_NAME").value_or(names.sysname);
  machine.kernel = names.release;
  machine.architecture = names.machine;
  // Arm kernels name the chip under "Hardware", if at all.
  machine.cpu = field("/proc/cpuinfo", "model name")
                    .value_or(field("/proc/cpuinfo", "Hardware").value_or(""));
  machine.cores = static_cast<int>(usable_cores().size());
  machine.memory_mb = megabytes("/proc/meminfo", "MemTotal").value_or(0);
  machine.governor = field("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "");
  // It ends in a NUL.
  if (std::string name; std::getline(std::ifstream("/proc/device-tree/model"), name, '\0')) {
    machine.product = name;
  }
  machine.core_kinds = core_kinds();
  machine.free_memory_mb = megabytes("/proc/meminfo", "MemAvailable");
  machine.temperature_c = read_sensors().temperature_c;
  return machine;
}

std::optional<CpuTimes> cpu_times() {
  // user, nice, system, idle, iowait, irq, softirq, steal
  std::array<double, 8> ticks{};
  std::ifstream file("/proc/stat");
  std::string label;
  file >> label;
  for (double& count : ticks) file >> count;
  tms own{};
  if (!file || times(&own) < 0) return std::nullopt;
  const double all = std::accumulate(ticks.begin(), ticks.end(), 0.0);
  const auto ours =
      static_cast<double>(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime);
  const auto per_second = static_cast<double>(sysconf(_SC_CLK_TCK));
  return CpuTimes{all / per_second, (all - ticks[3] - ticks[4] - ours) / per_second};
}

std::optional<double> own_peak_rss_mb() { return megabytes("/proc/self/status", "VmHWM"); }

NNGAUGE_JSON_DEFINE(Machine, system, kernel, architecture, cpu, cores, memory_mb, governor, product,
                    core_kinds, free_memory_mb, temperature_c, agent, emulated);

}  // namespace nngauge::os
