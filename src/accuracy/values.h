// Walks over a pair's values without copying either tensor.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "accuracy/align.h"
#include "accuracy/scan.h"
#include "tensor/convert.h"

namespace nngauge {

// Calls `visit(reference, output)` for each place in order, NaN and Inf included.
template <class Visit>
void for_each_place(const Aligned& pair, const Visit& visit) {
  constexpr std::size_t chunk_size = 1024;
  std::array<double, chunk_size> reference{};
  std::array<double, chunk_size> output{};
  const std::size_t total = value_count(pair.reference);
  for (std::size_t first = 0; first < total; first += chunk_size) {
    const std::size_t count = std::min(chunk_size, total - first);
    read_values(pair.reference, first, std::span(reference.data(), count));
    read_values(pair.output, first, std::span(output.data(), count));
    for (std::size_t i = 0; i < count; ++i) visit(reference[i], output[i]);
  }
}

// Calls `visit(reference, output)` with the values along `axis`, for each place on the other axes.
template <class Visit>
void for_each_row(const Aligned& pair, const Axis& axis, const Visit& visit) {
  const std::size_t total = value_count(pair.reference);
  const std::size_t step = std::min<std::size_t>(axis.stride, 256);  // Rows that are read at once.
  std::vector<double> run(step);
  std::array sides{std::vector<double>(step * axis.size), std::vector<double>(step * axis.size)};
  const auto read = [&](const Tensor& tensor, std::size_t first, std::size_t rows, auto& values) {
    if (axis.stride == 1) return read_values(tensor, first, std::span(values));
    for (std::size_t i = 0; i < axis.size; ++i) {
      read_values(tensor, first + i * axis.stride, std::span(run.data(), rows));
      for (std::size_t row = 0; row < rows; ++row) values[row * axis.size + i] = run[row];
    }
  };
  for (std::size_t block = 0; block < total; block += axis.size * axis.stride) {
    for (std::size_t first = 0; first < axis.stride; first += step) {
      const std::size_t rows = std::min(step, axis.stride - first);
      read(pair.reference, block + first, rows, sides[0]);
      read(pair.output, block + first, rows, sides[1]);
      for (std::size_t row = 0; row < rows; ++row) {
        visit(std::span<const double>(sides[0]).subspan(row * axis.size, axis.size),
              std::span<const double>(sides[1]).subspan(row * axis.size, axis.size));
      }
    }
  }
}

// The last axis that is longer than 1; of a single value, an axis of size 1.
inline Axis last_axis(const Shape& shape) {
  for (std::size_t number = shape.size(); number-- > 0;) {
    if (shape[number] > 1) return axis_of(shape, number);
  }
  return {};
}

// Null where there is none.
inline const Tensor* named(const std::vector<Tensor>& tensors, const std::string& name) {
  const auto found = std::find_if(tensors.begin(), tensors.end(),
                                  [&](const Tensor& tensor) { return tensor.info.name == name; });
  return found != tensors.end() ? &*found : nullptr;
}

inline std::vector<double> all_values(const Tensor& tensor) {
  std::vector<double> values(value_count(tensor));
  read_values(tensor, 0, std::span(values));
  return values;
}

}  // namespace nngauge
