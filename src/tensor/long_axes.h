#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// Without its axes of size 1.
inline Shape long_axes(Shape shape) {
  std::erase(shape, 1);
  return shape;
}

}  // namespace nngauge
