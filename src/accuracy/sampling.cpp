#include "accuracy/sampling.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "tensor/convert.h"

namespace nngauge {

std::vector<std::size_t> spread_indexes(std::size_t count, std::size_t limit) {
  std::vector<std::size_t> indexes(std::min(count, limit));
  std::mt19937 random;  // The standard fixes its sequence, but not that of a distribution.
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    const std::size_t first = count * i / indexes.size();
    const std::size_t end = count * (i + 1) / indexes.size();
    indexes[i] = first + random() % (end - first);
  }
  return indexes;
}

Sample sample_at(const Aligned& pair, const std::vector<std::size_t>& indexes) {
  Sample sample;
  for (const std::size_t index : indexes) {
    const double reference = value_at(pair.reference, index);
    const double output = value_at(pair.output, index);
    if (!std::isfinite(reference) || !std::isfinite(output)) continue;
    sample.indexes.push_back(index);
    sample.reference.push_back(reference);
    sample.output.push_back(output);
  }
  return sample;
}

}  // namespace nngauge
