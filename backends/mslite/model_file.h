// What a .ms or .mindir file declares, read without the runtime.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "nngauge/values.hpp"

namespace mslite {

enum class FileFormat : std::uint8_t { ms, mindir };

struct ModelFile {
  FileFormat format = FileFormat::ms;
  std::vector<nng::TensorInfo> inputs;
  std::vector<nng::TensorInfo> outputs;
  std::map<std::string, std::int64_t> operators;  // Type to count.
  nng::Weights weights;
  std::vector<std::string> above_four_dimensions;  // Names of such tensors, in a .ms file.
  std::set<std::string> depthwise_convolutions;    // By node; they have no type of their own.
};

// The content decides the format, not the extension. Throws nng::Error with the cause for a file of
// neither format.
ModelFile read_model_file(const std::string& path);

// These two throw formats::Damage for a damaged file.
ModelFile parse_ms(std::string_view bytes);
ModelFile parse_mindir(std::string_view bytes);

// What wrote a .ms file of any schema, such as "MindSpore Lite 1.0.0". Empty for other files.
std::string ms_writer(std::string_view bytes);

}  // namespace mslite
