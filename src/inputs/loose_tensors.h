// Tensors that are read with no model to say what they are, for `compare` and `tensor`.
#pragma once

#include "inputs/settings.h"

namespace nngauge {

// --dtype and --shape: what raw and text files cannot say about themselves.
struct TensorHint {
  std::optional<DType> dtype;
  std::optional<Shape> shape;
};

// The tensors of each path, which is a file, a dump or another folder of tensor files. Where the
// hint is silent, a raw or text file is read as its counterpart in another path.
std::vector<std::vector<Tensor>> read_operands(const std::vector<std::string>& paths,
                                               const TensorHint& hint, Notes& notes);

}  // namespace nngauge
