#pragma once

#include <string>

namespace mnn_backend {

// As MNN spells it; "OpType 700" for a number that came after MNN 3.6.1.
std::string operator_name(int type);

}  // namespace mnn_backend
