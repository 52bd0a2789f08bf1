// ONNX Runtime's own format, .ort, which its minimal builds for phones read in place of ONNX.
#pragma once

#include "nngauge/plugin.hpp"

namespace nng::ort {

bool is_ort_file(const std::string& path);

// Reports its operators, and how its weights are stored.
void describe_ort_file(const Host& host, const std::string& path);

}  // namespace nng::ort
