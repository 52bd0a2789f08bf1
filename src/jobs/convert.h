// Converts an ONNX model, and checks each result against it.
#pragma once

#include "accuracy/limits.h"
#include "base/control.h"
#include "inputs/settings.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct ConvertSettings {
  std::string model;
  std::vector<Target> targets;
  bool all = false;               // The usual targets too, each in the variants that it has.
  std::vector<Variant> variants;  // Empty for fp32.
  std::string out;
  bool overwrite = false;
  InputSettings inputs;
  LimitOverrides limits;
};

Result run_job(const ConvertSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
