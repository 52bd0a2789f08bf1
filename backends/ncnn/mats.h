// Converts between dense values and ncnn's Mat, which pads each channel, may interleave channels,
// and keeps the samples of a batch apart.
#pragma once

#include <mat.h>

#include <cstddef>
#include <vector>

#include "batches.h"

namespace ncnn_backend {

// Makes a Mat of four-byte values. A sample's rank is from 1 to 4.
ncnn::Mat make_mat(const MatShape& shape);
void fill(ncnn::Mat& mat, const MatShape& shape, const void* dense, std::size_t bytes);

// Sets the shape and layout to those of the Mat when unpacked, with its batch on that axis.
void take_shape(nng::TensorInfo& info, const ncnn::Mat& mat, std::optional<std::size_t> batch_axis);

// The values of an unpacked Mat, in the order of that shape: its own memory, or a copy in `buffer`.
const void* dense_values(const ncnn::Mat& mat, std::optional<std::size_t> batch_axis,
                         std::vector<std::byte>& buffer);

}  // namespace ncnn_backend
