#pragma once

#include <string_view>

#include "result/operator_kind.h"

namespace nngauge {

// `type` may be spelt as in any of the runtimes. ONNX and MindSpore Lite have one type for all
// convolutions, so their backends mark the depthwise ones: "FusedConv (depthwise)".
OperatorKind kind_of(std::string_view type);

}  // namespace nngauge
