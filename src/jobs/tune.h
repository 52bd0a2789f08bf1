// Finds the fastest runtime and settings that still give the right result.
#pragma once

#include "accuracy/limits.h"
#include "convert/targets.h"
#include "inputs/request.h"
#include "jobs/race.h"
#include "result/result.h"

namespace nngauge {

struct TuneRequest {
  std::string model;
  std::vector<Target> targets;      // Empty for all whose converter can be had.
  std::vector<Precision> variants;  // Empty for all that can be made.
  std::vector<int> threads;         // Empty for 1, 2, 4 and 8, as far as there are cores.
  std::optional<std::string> out;
  bool overwrite = false;
  double time_s = 30;
  Budget budget;
  DataRequest data;
  LimitOverrides limits;
  Isolation isolation;
};

Result tune(const TuneRequest& request, const Control& control);

}  // namespace nngauge
