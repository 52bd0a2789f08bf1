#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// What a tensor file holds. The figures are of its real values that are finite.
struct TensorSummary : TensorInfo {
  std::string file;
  std::size_t count = 0;
  std::size_t nan_count = 0;
  std::size_t inf_count = 0;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> mean;
  std::optional<double> deviation;
  std::vector<std::size_t> histogram;         // Even steps from `min` to `max`.
  std::size_t offset = 0;                     // The flat index of the first of `values`.
  std::vector<std::optional<double>> values;  // Empty for NaN and Inf.
};
NNGAUGE_JSON_DECLARE(TensorSummary);

// The findings of `tensor`.
struct Tensors {
  std::vector<TensorSummary> tensors;
};
NNGAUGE_JSON_DECLARE(Tensors);

}  // namespace nngauge
