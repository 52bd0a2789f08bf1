// Times operators, or imports an NPU's own profiles.
#pragma once

#include "inputs/settings.h"
#include "models/case.h"
#include "result/result.h"

namespace nngauge {

struct ProfileSettings {
  std::vector<std::string> paths;        // Models, CSV files, and folders of either.
  std::optional<std::string> reference;  // A model whose input shapes and values the others take.
  CaseSettings cases;
  InputSettings inputs;
  std::optional<double> time_s;
};

// A model that fails is among the Result's failures; if none is left, that is a ModelFailure.
Result run_job(const ProfileSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
