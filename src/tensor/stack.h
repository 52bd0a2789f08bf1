// The steps of a stream in one tensor: their values end to end, under one more leading axis.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

inline TensorInfo stacked(TensorInfo step, std::size_t steps) {
  step.shape.insert(step.shape.begin(), static_cast<std::int64_t>(steps));
  if (step.quantisation && step.quantisation->scales.size() > 1) ++step.quantisation->axis;
  return step;
}

// `next` gives the values of one step after the other, which are all like `first`.
template <class Next>
Tensor stack_of(const Tensor& first, const Next& next, std::size_t steps) {
  std::vector<std::byte> values;
  values.reserve(steps * first.data.size());
  for (std::size_t step = 0; step < steps; ++step) {
    const Bytes more = next();
    values.insert(values.end(), more.span().begin(), more.span().end());
  }
  return {stacked(first.info, steps), Bytes::own(std::move(values))};
}

// It shares the stack's values.
inline Tensor step_of(Tensor stack, std::size_t step) {
  TensorInfo& info = stack.info;
  const std::size_t size = stack.data.size() / static_cast<std::size_t>(info.shape.at(0));
  stack.data = stack.data.slice(step * size, size);
  info.shape.erase(info.shape.begin());
  if (info.quantisation && info.quantisation->scales.size() > 1) --info.quantisation->axis;
  return stack;
}

}  // namespace nngauge
