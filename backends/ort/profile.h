#pragma once

#include "nngauge/plugin.hpp"

namespace nng::ort {

// Reports the operators in a file of ONNX Runtime's profiler, and returns how many runs it holds.
int report_profile(const Host& host, const std::string& path);

}  // namespace nng::ort
