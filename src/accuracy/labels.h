// Outputs that stand for classes, indexes or masks, where near is not good enough.
#pragma once

#include "accuracy/align.h"
#include "result/accuracy.h"

namespace nngauge {

// A value of a mask, of which the output keeps less than half.
struct LostClass {
  std::int64_t label = 0;
  std::size_t places = 0;
  std::size_t kept = 0;
};

struct Matches {
  std::size_t count = 0;
  std::size_t different = 0;
  std::size_t first_different = 0;
  std::optional<LostClass> lost_class;
};

// Exact for 64 bits too. Empty unless one side is of an integer or bool type with no quantisation,
// and the other holds whole numbers only.
std::optional<Matches> count_matches(const Aligned& pair);

}  // namespace nngauge
