// Which backend takes which file. The core knows this even where a plug-in is missing.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/device.h"

namespace nngauge {

struct ModelFormat {
  std::string_view extension;
  std::string_view name;
  std::string_view backend;
  Device usual_device = Device::cpu;   // Where nobody has asked for another.
  std::string_view weights_extension;  // Of a file beside the model that holds its weights.
};

inline constexpr std::array model_formats{
    ModelFormat{".onnx", "onnx", "ort"},
    ModelFormat{".ort", "ort", "ort"},
    ModelFormat{".param", "ncnn", "ncnn", Device::cpu, ".bin"},
    ModelFormat{".param.bin", "ncnn", "ncnn", Device::cpu, ".bin"},
    ModelFormat{".mnn", "mnn", "mnn"},
    ModelFormat{".tflite", "tflite", "tflite"},
    ModelFormat{".ms", "ms", "mslite"},
    ModelFormat{".mindir", "mindir", "mslite"},
    ModelFormat{".om", "om", "hiai", Device::npu},
    ModelFormat{".omc", "om", "hiai", Device::npu},
};

// By its extension, in any letter case.
std::optional<ModelFormat> format_of(const std::filesystem::path& model);

// The file's name without that extension, which may have two parts.
std::filesystem::path bare_name(const std::filesystem::path& model);

std::vector<std::string> backend_names();

// True for a file that holds the weights of a model beside it.
bool is_weights_file(const std::filesystem::path& file);

// Those of one backend, or all.
std::vector<std::string> model_extensions(std::string_view backend = {});

}  // namespace nngauge
