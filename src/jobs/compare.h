// Compares tensor files, folders of them, or the outputs of models.
#pragma once

#include "accuracy/limits.h"
#include "base/control.h"
#include "inputs/settings.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct CompareSettings {
  std::string reference;
  std::vector<std::string> candidates;
  LimitRow row = LimitRow::fp32;
  LimitOverrides limits;
  std::optional<DType> dtype;  // Of raw and text files, whose shape is that of `inputs`.
  InputSettings inputs;
};

Result run_job(const CompareSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
