#include "os/sensors.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "base/json.h"
#include "base/text.h"
#include "os/threads.h"

namespace nngauge::os {
namespace fs = std::filesystem;
namespace {

fs::path sysfs() {
  const char* const other = std::getenv("NNGAUGE_SYSFS");
  return other != nullptr ? other : "/sys";
}

std::optional<double> number_in(const fs::path& file, double unit) {
  std::int64_t value = 0;
  if (!(std::ifstream(file) >> value)) return std::nullopt;
  return static_cast<double>(value) / unit;
}

std::optional<double> of_core(int core, const char* file, double unit) {
  return number_in(sysfs() / fmt::format("devices/system/cpu/cpu{}/{}", core, file), unit);
}

// Zones also stand for voltages and for sensors that are off.
std::optional<double> temperature_in(const fs::path& zone) {
  const auto degrees = number_in(zone / "temp", 1000);
  return degrees > 1 && degrees < 150 ? degrees : std::nullopt;
}

// Those of the chip; where no name tells, all. A phone has dozens, and some are slow to read.
std::vector<fs::path> find_zones() {
  std::vector<fs::path> all;
  std::vector<fs::path> chip;
  std::error_code ignored;
  for (const fs::path& zone : fs::directory_iterator(sysfs() / "class/thermal", ignored)) {
    std::string type;
    std::ifstream(zone / "type") >> type;
    const auto names = [type = lower_case(type)](std::initializer_list<const char*> words) {
      return std::any_of(words.begin(), words.end(),
                         [&](const char* word) { return type.find(word) != std::string::npos; });
    };
    // These hold a threshold, not a measurement.
    if (names({"trip", "lmh", "limit"}) || !temperature_in(zone)) continue;
    all.push_back(zone);
    if (names({"cpu", "soc", "npu", "cluster", "core", "pkg", "tsens"})) chip.push_back(zone);
  }
  return chip.empty() ? all : chip;
}

}  // namespace

std::vector<CoreKind> core_kinds() {
  using Speed = std::pair<std::optional<double>, std::optional<double>>;
  std::map<Speed, std::vector<int>, std::greater<>> by_speed;
  for (const int core : usable_cores()) {
    by_speed[{of_core(core, "cpu_capacity", 1), of_core(core, "cpufreq/cpuinfo_max_freq", 1000)}]
        .push_back(core);
  }
  std::vector<CoreKind> kinds;
  kinds.reserve(by_speed.size());
  for (const auto& [speed, cores] : by_speed) kinds.push_back({cores, speed.second, speed.first});
  return kinds;
}

Reading read_sensors() {
  static const std::vector<fs::path> zones = find_zones();
  Reading reading;
  for (const fs::path& zone : zones) {
    reading.temperature_c = std::max(reading.temperature_c, temperature_in(zone));
  }
  for (const int core : usable_cores()) {
    reading.frequency_mhz =
        std::max(reading.frequency_mhz, of_core(core, "cpufreq/scaling_cur_freq", 1000));
  }
  return reading;
}

NNGAUGE_JSON_DEFINE(CoreKind, cores, max_mhz, capacity);
NNGAUGE_JSON_DEFINE(Reading, temperature_c, frequency_mhz);

}  // namespace nngauge::os
