// How alike two tensors are when nothing says in which order their axes stand.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// A way to read a tensor in another's order: the other's sizes above 1, and a stride for each.
struct Reading {
  std::vector<std::size_t> sizes;
  std::vector<std::size_t> strides;

  // libc++ 15 has no three-way comparison of vectors.
  bool operator<(const Reading& other) const {
    return std::tie(sizes, strides) < std::tie(other.sizes, other.strides);
  }
  bool operator==(const Reading&) const = default;
};

// Flat, and with the axes in each order that gives `wanted`. The two hold equally many values.
std::vector<Reading> readings(const Shape& own, const Shape& wanted);

// True if they have the same sizes above 1, in any order.
bool same_sizes(const Shape& a, const Shape& b);

// Of two shapes with as many values: one merely splits axes of the other.
bool is_reshaped(const Shape& a, const Shape& b);

// True if `own` has the sizes of `wanted` in the order that its layout says.
bool has_shape_of(const TensorInfo& own, const Shape& wanted);

// All values of `own`, with the shape and layout of `wanted`.
Tensor read_as(const Tensor& own, const Reading& reading, const TensorInfo& wanted);

// Real values from places that depend only on how many there are.
std::vector<float> fingerprint(const Tensor& tensor, const Reading& reading);

// Of two fingerprints: 0 for equal ones, about 0.7 for unrelated ones. It stays small under a
// wrong scale, and under a few values that are wrong by any amount.
double distance(const std::vector<float>& a, const std::vector<float>& b);

// False where two fingerprints are no nearer than with their places mixed up. Values from one
// narrow range, as after a maximum, are near each other whatever they come from.
bool is_beyond_chance(const std::vector<float>& a, const std::vector<float>& b);

}  // namespace nngauge
