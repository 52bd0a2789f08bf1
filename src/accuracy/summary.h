#pragma once

#include "result/tensor_summary.h"

namespace nngauge {

// It lists the values from the flat index `offset` on.
TensorSummary summary_of(const Tensor& tensor, const std::string& file, std::size_t offset);

}  // namespace nngauge
