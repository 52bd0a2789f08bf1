// Hands a model's two files to ncnn, and checks that they belong together.
#pragma once

#include <net.h>

#include <map>
#include <optional>
#include <string>

#include "nngauge/values.hpp"
#include "param.h"

namespace ncnn_backend {

// The .bin beside a .param, in any letter case. A model with no weights needs none.
std::optional<std::string> find_bin(const std::string& param_path);

// If this build of ncnn lacks one of the model's layers, this gives the message that says so.
std::optional<std::string> missing_layer(const Param& param);

// Both throw unless the layers take exactly the bytes of the .bin.
void load(ncnn::Net& net, const Param& param, const std::string& param_path);
nng::Weights stored_weights(const Param& param, const std::string& param_path);

// For each blob that a convolution writes as int8: the real value of one step.
std::map<int, float> int8_steps(const Param& param, const std::string& param_path);

}  // namespace ncnn_backend
