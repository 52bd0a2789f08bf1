// Times operators, or imports an NPU's own profiles.
#pragma once

#include "inputs/request.h"
#include "measure/runner.h"
#include "result/result.h"

namespace nngauge {

struct ProfileRequest {
  std::vector<std::string> paths;        // Models, CSV files, and folders of either.
  std::optional<std::string> reference;  // A model whose input shapes and values the others take.
  std::optional<std::string> device;
  int threads = 1;
  Precision precision = Precision::fp32;
  std::vector<std::string> options;
  DataRequest data;
  std::optional<double> time_s;
  Isolation isolation;
};

// A model that fails is among the Result's failures; if none is left, that is a ModelFailure.
Result profile_models(const ProfileRequest& request, const Control& control);

}  // namespace nngauge
