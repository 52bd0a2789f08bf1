// Noise is a poor value for a length or a mask: a length of 0 or 1 leaves most of a model unused.
#pragma once

#include "inputs/generator.h"
#include "models/model.h"

namespace nngauge {

// Three quarters of the sequence for a length, and as many ones before zeros for a mask. Empty for
// any other input. `wanted` is static, and `all` are the model's inputs with the shapes stated.
std::optional<Generated> telling_values(const TensorInfo& wanted,
                                        const std::vector<TensorInfo>& all, const Model& model);

}  // namespace nngauge
