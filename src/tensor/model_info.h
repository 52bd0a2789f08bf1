#pragma once

#include <map>

#include "base/precision.h"
#include "tensor/tensor.h"

namespace nngauge {

// Of the tensors that convolutions, matrix products and tables use; biases and scales are left out.
struct WeightCount {
  std::uint64_t tensors = 0;
  std::uint64_t values = 0;

  void add(const WeightCount& more) {
    tensors += more.tensors;
    values += more.values;
  }
};
NNGAUGE_JSON_DECLARE(WeightCount);

// What a model file declares, before anything has run.
struct ModelInfo {
  std::vector<TensorInfo> inputs;
  std::vector<TensorInfo> outputs;
  std::map<std::string, std::int64_t> operators;  // Type to count.
  Storage weights = Storage::fp32;                // The coarsest in which weights are stored.
  std::vector<std::string> companion_files;       // Such as ncnn's .bin or ONNX's external data.
  std::vector<std::string> notes;
  std::array<WeightCount, 3> weight_counts{};  // By Storage; all zero where it is not known.
  // By input: what the file calls each axis, with "" for one that is fixed or has no name.
  std::map<std::string, std::vector<std::string>> size_names;

  // A tensor of a few values holds sizes or limits.
  void count_weights(Storage stored, std::uint64_t values) {
    if (values >= 16) weight_counts.at(static_cast<std::size_t>(stored)).add({1, values});
  }
};
NNGAUGE_JSON_DECLARE(ModelInfo);

}  // namespace nngauge
