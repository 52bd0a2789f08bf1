// Outputs that stand for classes, indexes or masks, where near is not good enough.
#pragma once

#include "accuracy/align.h"
#include "result/accuracy.h"

namespace nngauge {

struct Matches {
  std::size_t count = 0;
  std::size_t different = 0;
  std::size_t first_different = 0;
};

// Exact for 64 bits too. Empty unless one side is of an integer or bool type with no quantisation,
// and the other holds whole numbers only.
std::optional<Matches> count_matches(const Aligned& pair);

// Empty unless the pair is one row of scores. Neither side may hold NaN.
std::optional<TopClass> top_class(const Aligned& pair);

}  // namespace nngauge
