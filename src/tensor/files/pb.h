// ONNX's TensorProto, as the test_data_set_N folders hold it.
#pragma once

#include <optional>

#include "tensor/tensor.h"

namespace nngauge {

// The type for a number of TensorProto.DataType.
DType onnx_dtype(std::optional<std::int64_t> code);

Tensor parse_pb(const Bytes& bytes);

std::string pb_bytes(const Tensor& tensor);

}  // namespace nngauge
