#pragma once

#include <string_view>

#include "result/operator_kind.h"

namespace nngauge {

// `type` is spelt as any of the runtimes spells it. ONNX and MindSpore Lite have one type for all
// convolutions; there a remark makes the difference: "FusedConv (depthwise)".
OperatorKind kind_of(std::string_view type);

}  // namespace nngauge
