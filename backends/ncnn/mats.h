// Converts between dense values and ncnn's Mat, which pads each channel and may interleave
// channels.
#pragma once

#include <mat.h>

#include <cstddef>
#include <vector>

#include "shapes.h"

namespace ncnn_backend {

// Makes a Mat of four-byte values. The rank is from 1 to 4.
ncnn::Mat make_mat(const Shape& shape);
void fill(ncnn::Mat& mat, const void* dense, std::size_t bytes);

// Sets the shape and layout to those of the Mat when unpacked.
void take_shape(nng::TensorInfo& info, const ncnn::Mat& mat, bool with_batch);

// The values of an unpacked Mat: its own memory, or a copy in `buffer` where that is padded.
const void* dense_values(const ncnn::Mat& mat, std::vector<std::byte>& buffer);

}  // namespace ncnn_backend
