// Converts an ONNX model, and checks each result against it.
#pragma once

#include "base/control.h"
#include "base/device.h"
#include "convert/targets.h"
#include "inputs/settings.h"
#include "measure/conditions.h"
#include "result/result.h"
#include "tasks/settings.h"

namespace nngauge {

struct ConvertSettings {
  std::string model;
  std::vector<Target> targets;
  bool all = false;               // The usual targets too, each in the variants that it has.
  std::vector<Variant> variants;  // Empty for fp32.
  double search_time_s = usual_search_time_s;
  std::optional<Precision> precision;  // Of the checks.
  Device device = Device::cpu;         // That the .ms port is for.
  std::string chip;                    // That the .om port is for.
  std::string out;
  bool overwrite = false;
  InputSettings inputs;
  CheckSettings check;
};

Result run_job(const ConvertSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
