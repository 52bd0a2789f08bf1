// What a .param says or implies about its blobs, and how a shape with a batch axis becomes a Mat's.
#pragma once

#include <cstdint>
#include <vector>

#include "nngauge/values.hpp"
#include "param.h"

namespace ncnn_backend {

using Shape = std::vector<std::int64_t>;

enum class BatchAxis : std::uint8_t { kAuto, kDrop, kKeep };

// A stated shape gets a leading batch of 1, as the model had before it was converted.
nng::TensorInfo declared(const Param& param, int blob);

// The shape of the Mat that feeds an input, outermost size first. Throws where ncnn would read
// past its weights, or take a batch for something else.
Shape mat_shape(const Param& param, int blob, const Shape& requested, BatchAxis batch_axis);

}  // namespace ncnn_backend
