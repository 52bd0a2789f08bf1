#pragma once

#include "accuracy/align.h"

namespace nngauge {

// All of 0 to `count` - 1 or, past `limit`, one from each of `limit` equal stretches, in order.
// Always the same ones, but at no fixed step, which could meet a single channel.
std::vector<std::size_t> spread_indexes(std::size_t count, std::size_t limit);

struct Sample {
  std::vector<std::size_t> indexes;
  std::vector<double> reference;
  std::vector<double> output;
};

// Leaves out the places where either side is NaN or Inf.
Sample sample_at(const Aligned& pair, const std::vector<std::size_t>& indexes);

}  // namespace nngauge
