#pragma once

#include <map>

#include "base/precision.h"
#include "tensor/tensor.h"

namespace nngauge {

// What a model file declares, before anything has run.
struct ModelInfo {
  std::vector<TensorInfo> inputs;
  std::vector<TensorInfo> outputs;
  std::map<std::string, std::int64_t> operators;  // Type to count.
  Storage weights = Storage::fp32;                // The coarsest in which weights are stored.
  std::vector<std::string> companion_files;       // Such as ncnn's .bin or ONNX's external data.
  std::vector<std::string> notes;
};
NNGAUGE_JSON_DECLARE(ModelInfo);

}  // namespace nngauge
