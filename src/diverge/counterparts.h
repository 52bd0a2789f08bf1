// Finds a reference's inner tensors among those of a converted model. Converters rename, fuse,
// transpose and insert, so this goes by values, shapes and order. docs/wrong-results.md explains
// it.
#pragma once

#include "base/control.h"
#include "diverge/trace.h"
#include "result/divergence.h"

namespace nngauge {

struct Counterpart {
  std::size_t index = 0;  // Into the model's trace.
  MatchedBy matched_by = MatchedBy::value;
  Tensor tensor;  // In the reference's shape, wherever it fits that.
};
// One for each tensor of the reference.
using Counterparts = std::vector<std::optional<Counterpart>>;

// For one file that ran twice: those with the same operator, name and shape.
Counterparts match_by_name(const Trace& reference, const Trace& own);

// `known` holds those that are settled, such as outputs. Up to the relative L2 `limit` two tensors
// agree.
Counterparts match_by_value(const Trace& reference, const Trace& own, Counterparts known,
                            double limit, const Control& control = {});

}  // namespace nngauge
