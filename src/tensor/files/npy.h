// NumPy's .npy format, versions 1 to 3.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// Shares `bytes` unless the values are big-endian, in Fortran order or misaligned.
Tensor parse_npy(const Bytes& bytes);

// NumPy has no bfloat16, so that is written as float32, which holds it exactly.
std::string npy_bytes(const Tensor& tensor);

}  // namespace nngauge
