#include "accuracy/labels.h"

#include <algorithm>
#include <cmath>

#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t chunk_size = 1024;
constexpr std::size_t max_classes = std::size_t{1} << 18;  // A large language model's vocabulary.

bool is_64_bit_integer(const Tensor& tensor) {
  return tensor.info.dtype == DType::int64 || tensor.info.dtype == DType::uint64;
}

}  // namespace

std::optional<Matches> count_matches(const Aligned& pair) {
  const TensorInfo& a = pair.reference.info;
  const TensorInfo& b = pair.output.info;
  if (a.quantisation || b.quantisation || (is_float(a.dtype) && is_float(b.dtype))) {
    return std::nullopt;
  }
  // Equal doubles settle sign and size, and equal bits then settle what doubles round away.
  const bool wide = is_64_bit_integer(pair.reference) && is_64_bit_integer(pair.output);
  const auto same_bits = [&](std::size_t i) {
    return pair.reference.values<std::uint64_t>()[i] == pair.output.values<std::uint64_t>()[i];
  };
  Matches matches{value_count(pair.reference)};
  std::array<double, chunk_size> reference{};
  std::array<double, chunk_size> output{};
  for (std::size_t first = 0; first < matches.count; first += chunk_size) {
    const std::size_t count = std::min(chunk_size, matches.count - first);
    read_values(pair.reference, first, std::span(reference.data(), count));
    read_values(pair.output, first, std::span(output.data(), count));
    for (std::size_t i = 0; i < count; ++i) {
      if (reference[i] == output[i] && (!wide || same_bits(first + i))) continue;
      if (std::trunc(reference[i]) != reference[i] || std::trunc(output[i]) != output[i]) {
        return std::nullopt;
      }
      if (matches.different++ == 0) matches.first_different = first + i;
    }
  }
  return matches;
}

std::optional<TopClass> top_class(const Aligned& pair) {
  const Shape& shape = pair.reference.info.shape;
  const std::size_t classes = value_count(pair.reference);
  const bool one_row = std::count(shape.begin(), shape.end(), 1) + 1 == std::ssize(shape);
  if (!one_row || classes < 2 || classes > max_classes) return std::nullopt;

  std::vector<double> scores(classes);
  const auto best_of = [&](const Tensor& tensor) {
    read_values(tensor, 0, std::span(scores));
    return static_cast<std::size_t>(std::max_element(scores.begin(), scores.end()) -
                                    scores.begin());
  };
  TopClass top{classes, best_of(pair.reference), best_of(pair.output)};
  const double score = scores[top.reference];
  for (std::size_t i = 0; i < classes; ++i) {
    if (scores[i] > score || (scores[i] == score && i < top.reference)) ++top.rank;
  }
  return top;
}

}  // namespace nngauge
