// Converts an ONNX model, and checks each result against it.
#pragma once

#include "accuracy/limits.h"
#include "inputs/request.h"
#include "measure/runner.h"
#include "result/result.h"

namespace nngauge {

struct ConvertRequest {
  std::string model;
  std::vector<Target> targets;
  bool all = false;  // The usual targets too, each in the variants that it has.
  std::vector<Precision> variants;
  std::string out;
  bool overwrite = false;
  DataRequest data;
  LimitOverrides limits;
  Isolation isolation;
};

Result convert_and_check(const ConvertRequest& request, const Control& control);

}  // namespace nngauge
