#pragma once

#include "measure/runner.h"

namespace nngauge {

// Turns inputs into outputs, untimed. The model stays loaded until the inputs' shapes change;
// on another device it is loaded for each call.
class Predictor {
 public:
  Predictor(LoadSettings settings, const Isolation& isolation, Control control)
      : settings_(std::move(settings)), isolation_(isolation), control_(std::move(control)) {}

  std::vector<Tensor> predict(const std::vector<Tensor>& inputs);

 private:
  LoadSettings settings_;
  Isolation isolation_;
  Control control_;
  std::unique_ptr<Runner> runner_;
  std::vector<TensorInfo> loaded_for_;
};

}  // namespace nngauge
