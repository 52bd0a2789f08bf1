// Sets of tensors side by side: a reference, and one or more candidates.
#pragma once

#include "accuracy/judge.h"

namespace nngauge {

struct TensorSet {
  std::string label;  // Such as its path.
  std::vector<Tensor> tensors;
  Precision precision = Precision::fp32;  // What they were computed in, where that is known.
};

// Rows and columns follow Comparison::labels. A cosine that is undefined is empty.
struct CosineMatrix {
  std::string tensor;  // The reference's name for it.
  std::vector<std::vector<std::optional<double>>> cosine;
};
NNGAUGE_JSON_DECLARE(CosineMatrix);

struct Comparison {
  std::vector<std::string> labels;            // The reference's, then each candidate's.
  std::vector<Accuracy> comparisons;          // One for each candidate.
  std::vector<CosineMatrix> cosine_matrices;  // One for each tensor of the reference.
};
NNGAUGE_JSON_DECLARE(Comparison);

// Throws a UserError, which names the candidate, for a pairing that stays ambiguous.
Comparison compare(const TensorSet& reference, const std::vector<TensorSet>& candidates,
                   const Judging& judging);

}  // namespace nngauge
