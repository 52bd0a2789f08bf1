// Which backend takes which file. The core knows this even where a plug-in is missing.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nngauge {

struct ModelFormat {
  std::string_view extension;
  std::string_view name;
  std::string_view backend;
};

inline constexpr std::array model_formats{
    ModelFormat{".onnx", "onnx", "ort"}, ModelFormat{".param", "ncnn", "ncnn"},
    ModelFormat{".mnn", "mnn", "mnn"},   ModelFormat{".tflite", "tflite", "tflite"},
    ModelFormat{".ms", "ms", "mslite"},  ModelFormat{".mindir", "mindir", "mslite"},
    ModelFormat{".om", "om", "hiai"},    ModelFormat{".omc", "om", "hiai"},
};

// By its extension, in any letter case.
std::optional<ModelFormat> format_of(const std::filesystem::path& model);

std::vector<std::string> backend_names();

// The device that a backend is for, where nobody has asked for another.
inline std::string usual_device(std::string_view backend) {
  return backend == "hiai" ? "npu" : "cpu";
}

// Those of one backend, or all.
std::vector<std::string> model_extensions(std::string_view backend = {});

}  // namespace nngauge
