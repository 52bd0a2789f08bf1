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
  std::optional<Target> via;  // `model` is then an ONNX model too, which is converted to this.
  std::size_t sample = 0;
  // These four are the model's; the reference runs on its defaults.
  std::optional<std::string> device;
  int threads = 1;
  std::optional<Precision> precision;
  std::vector<std::string> options;
  DataRequest data;
  LimitOverrides limits;
  Isolation isolation;
};

// A model that does not run is a ModelFailure.
Result diverge(const DivergeRequest& request, const Control& control);

}  // namespace nngauge
