#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace mslite {

// The values are those that MindSpore Lite's converter uses.
enum class SourceFormat : std::uint8_t { onnx = 2, mindir = 3 };

struct WeightSettings {
  bool fp16 = false;
  std::string quantising;  // The path of a settings file in the converter's own format.
};

// Writes `target` whole or not at all, as a .ms file. Inputs with four dimensions become NHWC
// from ONNX, as is the runtime's custom, and stay as they are from MindIR.
void convert_to_ms(SourceFormat format, const std::filesystem::path& source,
                   const std::filesystem::path& target, const WeightSettings& weights = {});

}  // namespace mslite
