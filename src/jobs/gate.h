// Says whether a new model is slower than the old one, or no longer gives its results.
#pragma once

#include "inputs/settings.h"
#include "models/case.h"
#include "result/result.h"
#include "tasks/settings.h"

namespace nngauge {

struct GateSettings {
  std::string old_path;  // Two models, two folders or two saved Results.
  std::string new_path;
  std::set<std::string> pairs;           // The names of those to judge; empty for all.
  std::optional<std::string> reference;  // It leads the inputs; OLD still says what is right.
  bool rehearsal = false;                // Finds a wrong call, and measures nothing.
  double threshold_percent = 5;
  bool strict = false;
  double time_s = 20;  // For one pair; three times that while it stays inconclusive.
  CaseSettings cases;
  InputSettings inputs;
  CheckSettings check;
};

Result run_job(const GateSettings& settings, const Conditions& conditions, const Control& control);

}  // namespace nngauge
