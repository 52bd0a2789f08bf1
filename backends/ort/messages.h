#pragma once

#include <string>

namespace nng::ort {

// An error of ONNX Runtime on one line, without its source paths, signatures and assertions.
std::string cause_of(std::string message);

}  // namespace nng::ort
