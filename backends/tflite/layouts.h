// TFLite's operators on images all take NHWC, but a model from PyTorch keeps NCHW at its ends, and
// transposes inside.
#pragma once

#include "model.h"

namespace nng::tfl {

// For each tensor of the main subgraph: its layout, if it turns out to have four axes.
std::vector<nng_layout> image_layouts(const Model& model);

}  // namespace nng::tfl
