// Every guess at where a tensor has its channels.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// True if both state a layout, and not the same.
bool layouts_differ(const TensorInfo& a, const TensorInfo& b);

// Of a model's input with four axes, which is taken for a picture: the channels are in whichever
// of the two places has at most four, and else as stated.
Layout picture_layout(const TensorInfo& info);

// `info` with its channels first, if picture_layout puts them last.
TensorInfo channels_first(const TensorInfo& info);

// Of a computed tensor with two axes or more. It may have any number of channels, so this goes by
// height and width instead, which are taken to be the two neighbouring axes that are most alike.
std::size_t channel_axis_number(const Shape& shape, Layout stated);

// Where the channels of `source` most likely go, if they must move for it to fit `wanted`.
Layout likely_destination(const TensorInfo& source, const TensorInfo& wanted);

}  // namespace nngauge
