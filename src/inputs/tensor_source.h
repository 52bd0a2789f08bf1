// What `tensor` makes of its SOURCE.
#pragma once

#include "inputs/loose_tensors.h"

namespace nngauge {

struct TensorSource {
  Source source;  // A generator, a tensor file, a picture or a dump.
  TensorHint wanted;
  std::optional<DType> raw_dtype;  // Of a raw file; empty for the wanted one.
  std::uint64_t seed = 0;
  ImageOptions image;
};

// All that it holds, in the wanted shape and type.
std::vector<Tensor> read_as_wanted(const TensorSource& source, Notes& notes);

}  // namespace nngauge
