#pragma once

#include "graph/onnx.h"

namespace nngauge {

// The tensors that convolutions and pools read or write, directly or through operators that move no
// axis. ONNX defines those with the channels first.
std::set<std::string> channels_first_tensors(const OnnxGraph& graph);

}  // namespace nngauge
