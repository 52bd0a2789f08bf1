// Several tensors that state their own types: a dump, an ONNX test_data_set_N or a .npz file.
#pragma once

#include <filesystem>

#include "inputs/feed.h"

namespace nngauge {

enum class Side : std::uint8_t { input, output };
constexpr auto enum_names(Side) { return std::array{"input", "output"}; }

struct Bundle {
  std::vector<Tensor> tensors;
  std::string inputs_sha256;  // Only a dump has one.
};

bool is_bundle(const std::filesystem::path& path);

// Tensors that are only numbered get the names of `model_tensors` in order, if they fit them.
Bundle read_bundle(const std::filesystem::path& path, Side side,
                   const std::vector<TensorInfo>& model_tensors);

}  // namespace nngauge
