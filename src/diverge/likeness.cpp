#include "diverge/likeness.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>

#include "tensor/convert.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr std::size_t fingerprint_size = 1024;
constexpr std::size_t max_permuted_rank = 5;

std::vector<std::size_t> sizes_above_one(const Shape& shape) {
  const Shape sizes = long_axes(shape);
  return {sizes.begin(), sizes.end()};
}

std::vector<std::size_t> strides_of(const std::vector<std::size_t>& sizes) {
  std::vector<std::size_t> strides(sizes.size(), 1);
  for (std::size_t axis = sizes.size(); axis-- > 1;)
    strides[axis - 1] = strides[axis] * sizes[axis];
  return strides;
}

std::size_t place_of(std::size_t index, const Reading& reading) {
  std::size_t place = 0;
  for (std::size_t axis = reading.sizes.size(); axis-- > 0; index /= reading.sizes[axis]) {
    place += index % reading.sizes[axis] * reading.strides[axis];
  }
  return place;
}

}  // namespace

std::vector<Reading> readings(const Shape& own, const Shape& wanted) {
  std::vector<Reading> found{{{element_count(own)}, {1}}};
  const auto sizes = sizes_above_one(own);
  if (sizes.size() > max_permuted_rank || !same_sizes(own, wanted)) return found;
  const auto strides = strides_of(sizes);
  const auto wanted_sizes = sizes_above_one(wanted);
  std::vector<std::size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  while (std::next_permutation(order.begin(), order.end())) {
    Reading reading;
    for (const std::size_t axis : order) {
      reading.sizes.push_back(sizes[axis]);
      reading.strides.push_back(strides[axis]);
    }
    if (reading.sizes == wanted_sizes) found.push_back(std::move(reading));
  }
  return found;
}

bool same_sizes(const Shape& a, const Shape& b) {
  const auto first = sizes_above_one(a);
  const auto second = sizes_above_one(b);
  return std::is_permutation(first.begin(), first.end(), second.begin(), second.end());
}

bool is_reshaped(const Shape& a, const Shape& b) {
  const auto first = strides_of(sizes_above_one(a));
  const auto second = strides_of(sizes_above_one(b));
  return std::includes(first.rbegin(), first.rend(), second.rbegin(), second.rend()) ||
         std::includes(second.rbegin(), second.rend(), first.rbegin(), first.rend());
}

bool has_shape_of(const TensorInfo& own, const Shape& wanted) {
  Shape shape = own.shape;
  if (own.layout == Layout::nhwc && shape.size() > 2)
    std::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
  return sizes_above_one(shape) == sizes_above_one(wanted);
}

Tensor read_as(const Tensor& own, const Reading& reading, const TensorInfo& wanted) {
  Tensor result = dequantise(own);
  result.info.shape = wanted.shape;
  result.info.layout = wanted.layout;
  if (reading.sizes.size() < 2) return result;
  const std::size_t width = element_size(result.info.dtype);
  const std::size_t row = reading.sizes.back();
  std::vector<std::byte> moved(result.data.size());
  for (std::size_t first = 0; first * width < moved.size(); first += row) {
    const std::byte* const start = result.data.data() + place_of(first, reading) * width;
    for (std::size_t i = 0; i < row; ++i) {
      std::memcpy(&moved[(first + i) * width], start + i * reading.strides.back() * width, width);
    }
  }
  result.data = Bytes::own(std::move(moved));
  return result;
}

std::vector<float> fingerprint(const Tensor& tensor, const Reading& reading) {
  const std::size_t count = value_count(tensor);
  std::vector<float> values(std::min(count, fingerprint_size));
  // Even steps would fall in with the rows and channels.
  std::mt19937_64 random(count);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t index = count > fingerprint_size ? random() % count : i;
    values[i] = static_cast<float>(value_at(tensor, place_of(index, reading)));
  }
  return values;
}

double distance(const std::vector<float>& a, const std::vector<float>& b) {
  double canberra = 0;
  double informative = 0;  // Zeros on both sides say little, and follow every ReLU.
  double count = 0;
  double sum_a = 0;
  double sum_b = 0;
  double sum_aa = 0;
  double sum_bb = 0;
  double sum_ab = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double x = a[i];
    const double y = b[i];
    informative += x != 0 || y != 0 ? 1 : 0;
    if (!std::isfinite(x + y)) {
      canberra += x == y || (std::isnan(x) && std::isnan(y)) ? 0 : 1;
      continue;
    }
    if (x != y) canberra += std::abs(x - y) / (std::abs(x) + std::abs(y));
    count += 1;
    sum_a += x;
    sum_b += y;
    sum_aa += x * x;
    sum_bb += y * y;
    sum_ab += x * y;
  }
  canberra /= std::max(informative, 1.0);

  // Among a few values, a high correlation is chance.
  constexpr double enough = 16;
  const double spreads = (count * sum_aa - sum_a * sum_a) * (count * sum_bb - sum_b * sum_b);
  if (std::min(count, informative) < enough || spreads <= 0) return canberra;
  const double correlation = (count * sum_ab - sum_a * sum_b) / std::sqrt(spreads);
  // The handicap lets equal values win over those that only follow each other.
  constexpr double handicap = 0.03;
  return std::min(canberra, handicap + std::sqrt(std::max(0.0, 1 - correlation) / 2));
}

bool is_beyond_chance(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> mixed = b;
  std::shuffle(mixed.begin(), mixed.end(), std::mt19937_64(b.size()));
  return distance(a, b) <= distance(a, mixed) / 2;
}

}  // namespace nngauge
