// What the kernel tells of the chip. A phone may allow none of it, so everything is optional.
#pragma once

#include <optional>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge::os {

// Cores of one design and top speed.
struct CoreKind {
  std::vector<int> cores;
  std::optional<double> max_mhz;
  std::optional<double> capacity;  // The scheduler's, of 1024.
};
NNGAUGE_JSON_DECLARE(CoreKind);

// Of the cores that this thread may use, the fastest first.
std::vector<CoreKind> core_kinds();

struct Reading {
  std::optional<double> temperature_c;  // The hottest part of the chip.
  std::optional<double> frequency_mhz;  // The highest among the cores that this thread may use.
};
NNGAUGE_JSON_DECLARE(Reading);

Reading read_sensors();

}  // namespace nngauge::os
