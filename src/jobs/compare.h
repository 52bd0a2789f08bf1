// Compares tensor files, folders of them, or the outputs of models.
#pragma once

#include "base/control.h"
#include "inputs/settings.h"
#include "measure/conditions.h"
#include "result/result.h"
#include "tasks/settings.h"

namespace nngauge {

struct CompareSettings {
  std::string reference;
  std::vector<std::string> candidates;
  CheckSettings check;
  std::optional<DType> dtype;  // Of raw and text files, whose shape is that of `inputs`.
  InputSettings inputs;
};

Result run_job(const CompareSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
