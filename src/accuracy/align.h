#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// A reference and an output of one shape, whose real values can be compared place by place.
struct Aligned {
  Tensor reference;
  Tensor output;
  std::vector<std::string> steps;
};

// The output takes the reference's shape, unless the reference is flat. Empty where neither fits.
std::optional<Aligned> align(const Tensor& reference, const Tensor& output);

}  // namespace nngauge
