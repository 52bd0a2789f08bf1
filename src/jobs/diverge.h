// Finds the first layer in which a model parts from its reference.
#pragma once

#include "accuracy/limits.h"
#include "inputs/settings.h"
#include "models/case.h"
#include "result/result.h"

namespace nngauge {

struct DivergeSettings {
  std::string reference;             // An ONNX model, or the model itself.
  std::optional<std::string> model;  // Empty for the reference.
  std::optional<Target> via;  // The model is then an ONNX model too, which is converted to this.
  std::size_t sample = 0;
  std::optional<std::size_t> step;  // Of a stream. Empty for its first bad step.
  CaseSettings cases;               // The model's; the reference runs on its defaults.
  InputSettings inputs;
  LimitOverrides limits;
  std::vector<std::string> only;  // The outputs that matter; empty for all.
};

// A model that does not run is a ModelFailure.
Result run_job(const DivergeSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
