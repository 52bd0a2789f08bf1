#include "graph/onnx_layout.h"

#include <algorithm>
#include <map>

namespace nngauge {
namespace {

bool is_for_images(const std::string& type) {
  return type.starts_with("Conv") || type == "QLinearConv" || type.ends_with("Pool") ||
         type == "BatchNormalization" || type == "InstanceNormalization" ||
         type == "DepthToSpace" || type == "SpaceToDepth";
}

bool moves_no_axis(const std::string& type) {
  static const std::set<std::string> types{"Abs",      "Add",         "Cast",
                                           "Clip",     "Concat",      "DequantizeLinear",
                                           "Div",      "Elu",         "Exp",
                                           "Gelu",     "HardSigmoid", "HardSwish",
                                           "Identity", "LeakyRelu",   "Max",
                                           "Min",      "Mul",         "Neg",
                                           "PRelu",    "Pad",         "QuantizeLinear",
                                           "Relu",     "Resize",      "Sigmoid",
                                           "Softmax",  "Sub",         "Tanh"};
  return types.contains(type);
}

}  // namespace

std::set<std::string> channels_first_tensors(const OnnxGraph& graph) {
  std::vector<std::string> open;
  std::map<std::string, std::vector<std::string>> alike;
  for (const OnnxNode& node : graph.nodes) {
    if (node.inputs.empty() || node.outputs.empty()) continue;
    if (is_for_images(node.type)) open.insert(open.end(), {node.inputs[0], node.outputs[0]});
    if (!moves_no_axis(node.type)) continue;
    for (const std::string& input : node.inputs) {
      if (input.empty() || graph.constants.contains(input)) continue;
      alike[input].push_back(node.outputs[0]);
      alike[node.outputs[0]].push_back(input);
    }
  }
  std::set<std::string> found;
  while (!open.empty()) {
    const std::string name = std::move(open.back());
    open.pop_back();
    if (found.insert(name).second) open.insert(open.end(), alike[name].begin(), alike[name].end());
  }
  return found;
}

}  // namespace nngauge
