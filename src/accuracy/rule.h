// The rule for one pair of tensors, where no task says what they mean. See docs/accuracy.md.
#pragma once

#include "accuracy/labels.h"
#include "accuracy/scores.h"

namespace nngauge {

// All that a verdict rests on.
struct Evidence {
  Aligned pair;
  std::optional<Axis> axis;  // Of the channels.
  Scan scanned;
  std::optional<Matches> matches;
  std::optional<Parts> parts;
  std::optional<TopChanges> top_changes;
};

// The overall figures. One pass.
Evidence gather(const Aligned& pair);

// Adds the parts and the top classes, unless the overall figures already fail every row of limits.
void look_closer(Evidence& evidence, const Limits& limits);

struct Ruling {
  Verdict verdict = Verdict::pass;
  std::vector<std::string> findings;  // What is beyond the limits or in doubt, in words.
};

// The pair has a finite value, and no NaN or Inf without its match.
Ruling apply_limits(const Evidence& evidence, LimitRow row, const Limits& limits);

Shape place_of(std::size_t flat, const Shape& shape);

}  // namespace nngauge
