// Makes, converts or shows a tensor, with no model.
#pragma once

#include "inputs/request.h"
#include "jobs/compare.h"

namespace nngauge {

struct TensorRequest {
  std::string source;  // random, const:V, a tensor file or a dump.
  std::optional<std::string> destination;
  TensorHint wanted;
  std::optional<DType> raw_dtype;  // Of a raw source; empty for the wanted one.
  std::uint64_t seed = 0;
  ImageOptions image;
  std::size_t offset = 0;  // Of the values that the Result lists.
};

Result make_tensor(const TensorRequest& request);

}  // namespace nngauge
