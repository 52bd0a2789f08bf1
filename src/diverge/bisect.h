// Finds the first wrong layer from outputs alone: inner tensors of the ONNX model become outputs,
// and the model is converted and run again, until the layers around the error have all been seen.
#pragma once

#include "accuracy/judge.h"
#include "diverge/tracing.h"
#include "result/divergence.h"

namespace nngauge {

// Converts the model with these further outputs, runs it, and returns all its outputs.
using Probe = std::function<std::vector<Tensor>(std::vector<TensorInfo> exposed)>;

// `reference` is of an ONNX model. Only a failure of the first probe, which exposes nothing, is
// passed on.
Divergence bisect(const Traced& reference, const Probe& probe, const Judging& judging,
                  Notes& notes);

}  // namespace nngauge
