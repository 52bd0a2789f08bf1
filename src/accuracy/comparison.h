// Sets of tensors side by side: a reference, and one or more candidates.
#pragma once

#include "accuracy/judge.h"
#include "result/comparison.h"

namespace nngauge {

struct TensorSet {
  std::string label;  // Such as its path.
  std::vector<Tensor> tensors;
  LimitRow row = LimitRow::fp32;  // That of the model which gave them, where that is known.
};

// The first set is the reference. A pairing that stays ambiguous is a UserError that names the
// candidate.
Comparison compare(const std::vector<TensorSet>& sets, const Judging& judging);

}  // namespace nngauge
