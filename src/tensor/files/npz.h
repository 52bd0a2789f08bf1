// NumPy's .npz format: a zip archive of .npy files, compressed or not.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// The arrays under their names, in the archive's order. Refuses more than 4096 arrays, and an
// archive that would unpack to more than 256 MiB and more than 200 times its own size.
std::vector<Tensor> parse_npz(const Bytes& bytes);

}  // namespace nngauge
