#pragma once

#include <cstdint>
#include <filesystem>

namespace mslite {

// The values are those that MindSpore Lite's converter uses.
enum class SourceFormat : std::uint8_t { onnx = 2, mindir = 3 };

struct ConvertOptions {
  bool fp16_weights = false;
  bool for_npu = false;  // The NNRT delegate refuses a Clip that was fused into an activation.
  bool keep_axes = false;
};

// Writes `target` whole or not at all, as a .ms file. Inputs with four dimensions become NHWC
// from ONNX, as is the runtime's custom, unless `keep_axes` is set. From MindIR they stay.
void convert_to_ms(SourceFormat format, const std::filesystem::path& source,
                   const std::filesystem::path& target, ConvertOptions options = {});

}  // namespace mslite
