// The parsers in this folder throw UserErrors that give the cause; the caller adds the file's name.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// `bytes` as the values that `info` describes, which they must fill exactly. Copies only if they
// are misaligned.
Tensor parse_raw(const Bytes& bytes, const TensorInfo& info);

}  // namespace nngauge
