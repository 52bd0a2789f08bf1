// Makes, converts or shows a tensor, with no model.
#pragma once

#include "base/control.h"
#include "inputs/tensor_source.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct TensorSettings {
  TensorSource from;
  std::optional<std::string> destination;
  bool overwrite = false;
  std::size_t offset = 0;  // Of the values that the Result lists.
};

Result run_job(const TensorSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
