// Makes values that come from a file, a generator or another model into a model's input.
#pragma once

#include "inputs/feed.h"

namespace nngauge {

// Empty unless every real value is an integer that `dtype` holds.
std::optional<Tensor> as_integers(const Tensor& source, DType dtype);

// Appends `source`, in the shape and type of `wanted`, to `feed`. `origin` is for messages.
void add_input(Feed& feed, const Tensor& source, TensorInfo wanted, const std::string& origin);

// The same for the same values in any order and layout.
std::string hash_values(const std::vector<Tensor>& values);

// Whatever their layouts and types, and but for the rounding of a text file or a narrow type.
bool are_same_values(const Tensor& own, const Tensor& theirs);
// Each of `wanted` has its like among `given`, which may hold more.
bool holds_same_values(const std::vector<Tensor>& given, const std::vector<Tensor>& wanted);

// For messages: "1x3x224x224", "--shape 'input=1x3x224x224'", and "'a', 'b'".
std::string example_sizes(const TensorInfo& info);
std::string shape_example(const TensorInfo& info);
std::string quoted_names(const std::vector<TensorInfo>& infos);

}  // namespace nngauge
