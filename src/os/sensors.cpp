#include "os/sensors.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string_view>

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

using Words = std::initializer_list<std::string_view>;

bool has_any(std::string_view name, Words words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return name.find(word) != std::string_view::npos;
  });
}

bool has_word_starting_with(std::string_view name, Words starts) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && name[at - 1] >= 'a' && name[at - 1] <= 'z') continue;
    const auto here = [&](std::string_view start) { return name.substr(at).starts_with(start); };
    if (std::any_of(starts.begin(), starts.end(), here)) return true;
  }
  return false;
}

// Samsung and Google name a zone after its kind of core. The short names must start a word, or
// "input" and "humidity" would count.
bool is_of_the_chip(std::string_view name) {
  return has_any(name, {"cpu", "gpu", "soc", "cluster", "core", "pkg", "package", "tsens"}) ||
         has_word_starting_with(name, {"big", "mid", "little", "prime", "apollo", "atlas", "mngs",
                                       "g3d", "npu", "tpu", "apu", "nsp"});
}

// Those of the chip; where no name tells, all. A phone has dozens, and some are slow to read.
std::vector<fs::path> find_zones() {
  std::vector<fs::path> readable;
  std::vector<fs::path> chip;
  bool chip_is_readable = false;
  std::error_code ignored;
  for (const fs::path& zone : fs::directory_iterator(sysfs() / "class/thermal", ignored)) {
    if (!zone.filename().string().starts_with("thermal_zone")) continue;
    std::string type;
    std::getline(std::ifstream(zone / "type"), type);
    const std::string name = lower_case(type);
    // These hold a threshold, not a measurement.
    if (has_any(name, {"trip", "lmh", "limit"})) continue;
    const bool on = temperature_in(zone).has_value();
    if (on) readable.push_back(zone);
    // A part that is idle now may have its sensor off until a model runs on it.
    if (is_of_the_chip(name)) {
      chip.push_back(zone);
      chip_is_readable = chip_is_readable || on;
    }
  }
  return chip_is_readable ? chip : readable;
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
