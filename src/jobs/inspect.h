// Shows what a model file declares.
#pragma once

#include "base/control.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct InspectSettings {
  std::string model;
  std::optional<std::string> signature;
};

// A damaged file is a UserError, and a runtime that is needed and missing is a ModelFailure.
Result run_job(const InspectSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
