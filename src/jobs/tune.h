// Finds the fastest runtime and settings that still give the right result.
#pragma once

#include "benchmark/search.h"
#include "convert/targets.h"
#include "result/result.h"
#include "tasks/settings.h"

namespace nngauge {

struct TuneSettings {
  std::string model;
  std::vector<Target> targets;    // Empty for all whose converter can be had.
  std::vector<Variant> variants;  // Empty for all that can be made.
  double search_time_s = usual_search_time_s;
  SearchSettings search;
  std::optional<std::string> out;
  bool overwrite = false;
  InputSettings inputs;
  CheckSettings check;
};

Result run_job(const TuneSettings& settings, const Conditions& conditions, const Control& control);

}  // namespace nngauge
