// ONNX's TensorProto, as the test_data_set_N folders hold it.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

Tensor parse_pb(const Bytes& bytes);

std::string pb_bytes(const Tensor& tensor);

}  // namespace nngauge
