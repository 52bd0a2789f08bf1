// One pass over a reference and an output that gathers all that the metrics need. It copies
// neither, uses every core on a large pair, and gives the same bits on any number of cores.
#pragma once

#include "accuracy/kernel.h"
#include "tensor/tensor.h"

namespace nngauge {

// An axis seen from the flat values: element i is in channel i / stride % size.
struct Axis {
  std::size_t number = 0;
  std::size_t size = 1;
  std::size_t stride = 1;
};
Axis axis_of(const Shape& shape, std::size_t number);

struct ChannelSums {
  double reference_squares = 0;
  double error_squares = 0;
};

struct NonFinite {
  std::size_t nans = 0;        // In the output.
  std::size_t infinities = 0;  // In the output.
  std::size_t places = 0;      // Where either side has one.
  std::size_t unmatched = 0;   // Those places where the two sides differ.
  std::optional<std::size_t> first_unmatched;
};

inline constexpr std::size_t worst_kept = 16;

// Covers the elements that are finite on both sides.
struct Scan {
  std::size_t count = 0;
  // Sums count in this power of two, which is 1 unless squares would overflow or vanish.
  double unit = 1;
  Sums sums;
  std::vector<ChannelSums> channels;  // Empty without a channel axis.
  std::vector<std::size_t> worst;     // Flat indexes of the largest errors above 0, worst first.
  NonFinite non_finite;
};

// The two hold equally many values, in the same order and of any types.
Scan scan(const Tensor& reference, const Tensor& output, std::optional<Axis> channels = {});

// Empty where either side is all zeros, or NaN or Inf has no match.
std::optional<double> cosine_of(const Scan& scanned);

}  // namespace nngauge
