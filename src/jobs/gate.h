// Says whether a new model is slower than the old one, or no longer gives its results.
#pragma once

#include "accuracy/limits.h"
#include "inputs/settings.h"
#include "models/case.h"
#include "result/result.h"

namespace nngauge {

struct GateSettings {
  std::string old_path;  // Two models, two folders or two saved Results.
  std::string new_path;
  double threshold_percent = 5;
  bool strict = false;
  double time_s = 20;  // For one pair, at most.
  CaseSettings cases;
  InputSettings inputs;
  LimitOverrides limits;
};

Result run_job(const GateSettings& settings, const Conditions& conditions, const Control& control);

}  // namespace nngauge
