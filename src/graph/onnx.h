// Reads ONNX models with no runtime, and touches none of their weights.
// A file that is empty, cut short or of another format is a UserError that names `path`.
#pragma once

#include <filesystem>
#include <set>

#include "tensor/model_info.h"

namespace nngauge {

// Operators are counted in subgraphs too. External data must be beside or below `path`, and whole.
ModelInfo describe_onnx(const Bytes& file, const std::filesystem::path& path);

struct OnnxNode {
  std::string name;  // Its first output's, where the model gives it none.
  std::string type;
  std::vector<std::string> inputs;  // An optional input or output that is left out is "".
  std::vector<std::string> outputs;
};

// The main graph. The subgraphs of If, Loop and Scan stay inside their node.
struct OnnxGraph {
  std::vector<OnnxNode> nodes;      // In the file's order, which ONNX requires to be topological.
  std::set<std::string> constants;  // Stored tensors, and all that is computed from those alone.
};

OnnxGraph read_onnx_graph(const Bytes& file, const std::filesystem::path& path);

}  // namespace nngauge
