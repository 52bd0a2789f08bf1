// The flags that say where models run, and under which conditions.
#pragma once

#include <set>

#include "measure/conditions.h"
#include "remote/device.h"
#include "service/flags.h"

namespace nngauge {

// One value of --cores.
struct CoreChoice {
  enum class Kind : std::uint8_t { numbered, big, little };
  Kind kind = Kind::numbered;
  std::set<int> numbers;
  std::string text;  // As it was typed.
};

struct DeviceSettings {
  std::vector<remote::Address> on;
  remote::DeviceChoices choices;
  std::vector<CoreChoice> cores;
  std::optional<double> cool_to_c;
  std::optional<double> timeout_s;
  bool in_process = false;
};

inline constexpr double max_time_s = 86'400;

// --timeout and --in-process.
void add_worker_flags(Flags& flags, DeviceSettings& settings);
// --on, --agent and --keep-on-device.
void add_on_flags(Flags& flags, DeviceSettings& settings);
// Those, --cores and --cool-to, for a command that takes times.
void add_timing_device_flags(Flags& flags, DeviceSettings& settings);

// The limit for one step.
double timeout_of(const DeviceSettings& settings, bool emulated);

// Cores or a sensor that the site's machine lacks are a UserError.
Conditions conditions_at(const Site& site, const DeviceSettings& settings);

}  // namespace nngauge
