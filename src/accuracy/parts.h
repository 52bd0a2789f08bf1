// The overall error is measured against a tensor's largest values. This measures the parts that
// those would hide: the rest of the values, their variation, single rows and single channels.
#pragma once

#include "accuracy/align.h"
#include "accuracy/scan.h"
#include "result/accuracy.h"

namespace nngauge {

// Which limit a part's error is held to.
enum class PartLimit : std::uint8_t { rel_l2, peak, score, variation, row, scale, corners };

struct PartError {
  std::string what;  // Ends with the figure's name: "row 3 has relative L2".
  double value = 0;
  PartLimit limit = PartLimit::rel_l2;
};

double limit_of(PartLimit part, const Limits& limits);

struct Parts {
  std::vector<PartError> errors;  // The worst of each kind.
  double deviation = 0;           // Of the reference's ordinary values, around any offset.
  bool has_negatives = false;
  double score_change = 0;  // The largest error in a channel whose values all lie from 0 to 1.
};

// Empty where the error is too small to matter in any part, which spares large tensors the passes.
std::optional<Parts> measure_parts(const Aligned& pair, const Scan& scanned,
                                   const std::optional<Axis>& channels, const Limits& limits);

}  // namespace nngauge
