// Finds the first layer in which a model parts from its reference.
#pragma once

#include "accuracy/limits.h"
#include "inputs/request.h"
#include "measure/runner.h"
#include "result/result.h"

namespace nngauge {

struct DivergeRequest {
  std::string reference;  // An ONNX model, or `model` itself.
  std::string model;
  int threads = 1;  // These three are the model's; the reference runs on its defaults.
  std::optional<Precision> precision;
  std::vector<std::string> options;
  DataRequest data;
  LimitOverrides limits;
  Isolation isolation;
};

// A model that does not run is a ModelFailure.
Result diverge(const DivergeRequest& request, const Control& control);

}  // namespace nngauge
