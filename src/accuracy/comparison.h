// Sets of tensors side by side: a reference, and one or more candidates.
#pragma once

#include "result/comparison.h"
#include "tensor/pairing.h"

namespace nngauge {

// One for each tensor of the first set, which is the reference. `judged` has an Accuracy for each
// other set, on these very tensors; its cosines are not computed again.
std::vector<CosineMatrix> cosine_matrices(const std::vector<std::vector<Tensor>>& sets,
                                          const std::vector<Accuracy>& judged);

}  // namespace nngauge
