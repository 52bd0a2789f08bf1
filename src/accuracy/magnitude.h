// How large a tensor's values get.
#pragma once

#include "accuracy/scan.h"

namespace nngauge {

inline constexpr double fp16_max = 65504;

// Among its finite values.
inline double largest_magnitude(const Tensor& tensor) {
  const Scan alone = scan(tensor, tensor);
  return alone.sums.max_abs_reference * alone.unit;
}

}  // namespace nngauge
