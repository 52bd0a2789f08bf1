// What a .param says or implies about the types and shapes of its blobs.
#pragma once

#include <cstdint>
#include <vector>

#include "nngauge/values.hpp"
#include "param.h"

namespace ncnn_backend {

using Shape = std::vector<std::int64_t>;

// Of one sample. Empty where neither the Input layer nor a shape hint states one.
Shape stated_shape(const Param& param, int blob);

// Whether the blob's Input line has the channels first, as ncnn's early converters wrote it.
bool states_channels_first(const Param& param, int blob);

// A stated shape gets its batch back, as the model had it before it was converted.
nng::TensorInfo declared(const Param& param, int blob);

// Throws unless a Mat of this shape can feed the input, and no layer would read past its weights.
void check_sample(const Param& param, int blob, const Shape& sample);

}  // namespace ncnn_backend
