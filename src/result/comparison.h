// The findings of `compare`.
#pragma once

#include "result/accuracy.h"

namespace nngauge {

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

// As in `nngauge compare REF A B`: place 0 is "REF".
std::string operand_letter(std::size_t place);

}  // namespace nngauge
