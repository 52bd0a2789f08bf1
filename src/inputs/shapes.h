// What `--shape` states, and the sizes that a model leaves open.
#pragma once

#include <map>

#include "inputs/feed.h"

namespace nngauge {

// One shape for each NAME; the shape that has no NAME is under "".
using ShapeSet = std::map<std::string, Shape>;
inline constexpr std::size_t max_shape_sets = 256;

// "1x3x240x320", or "scalar".
Shape parse_shape(std::string_view text);

// Multiplies `sets`, which starts as one empty set, by one --shape. The last changes fastest.
void add_shapes(std::vector<ShapeSet>& sets, std::string_view flag);

// The inputs with the stated shapes. For a model that `follows`, a shape with no NAME was meant for
// the leader, and applies only where it has the input's rank.
std::vector<TensorInfo> apply_shapes(std::vector<TensorInfo> inputs, const ShapeSet& shapes,
                                     bool follows, Notes& notes);

// Sets an open batch axis to 1. Any other open size is a UserError that names `--shape`.
TensorInfo close_shape(TensorInfo input, const std::vector<TensorInfo>& declared, Notes& notes);

}  // namespace nngauge
