#include "inputs/telling_values.h"

#include <algorithm>

#include "base/text.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::int64_t min_sequence = 4;

// Of the largest other input, the first axis that is long enough and is not the batch.
std::int64_t sequence_length(const TensorInfo& length, const std::vector<TensorInfo>& all) {
  const auto batch = static_cast<std::int64_t>(element_count(length.shape));
  std::pair<double, std::int64_t> best;
  for (const TensorInfo& other : all) {
    double count = 1;
    std::int64_t first = 0;
    for (std::size_t axis = 0; axis < other.shape.size(); ++axis) {
      const std::int64_t size = other.shape[axis];
      count *= static_cast<double>(std::max<std::int64_t>(size, 1));
      if (first == 0 && size >= min_sequence && (axis > 0 || size != batch)) first = size;
    }
    if (other.name != length.name && first > 0) best = std::max(best, {count, first});
  }
  return best.second;
}

Tensor as_input(std::vector<std::int64_t> values, const TensorInfo& wanted) {
  const Tensor wide{{wanted.name, DType::int64, wanted.shape, wanted.layout},
                    Bytes::own(std::move(values))};
  return cast(wide, wanted.dtype);
}

}  // namespace

std::optional<Generated> telling_values(const TensorInfo& wanted,
                                        const std::vector<TensorInfo>& all, const Model& model) {
  const std::size_t count = element_count(wanted.shape);
  if (wanted.quantisation || count == 0 || count > max_generated_values) return std::nullopt;
  if (model.length_inputs.contains(wanted.name)) {
    const std::int64_t whole = sequence_length(wanted, all);
    if (whole == 0) return std::nullopt;
    const std::int64_t length = whole * 3 / 4;
    return Generated{as_input(std::vector(count, length), wanted),
                     fmt::format("a length, so {} of {}", length, whole)};
  }
  const std::int64_t width = wanted.shape.empty() ? 0 : wanted.shape.back();
  if (lower_case(wanted.name).find("mask") == std::string::npos || width < min_sequence)
    return std::nullopt;
  std::vector<std::int64_t> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = static_cast<std::int64_t>(i) % width < width * 3 / 4 ? 1 : 0;
  return Generated{as_input(std::move(values), wanted),
                   fmt::format("a mask, so {} ones and then zeros, of {}", width * 3 / 4, width)};
}

}  // namespace nngauge
