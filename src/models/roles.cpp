#include "models/roles.h"

#include <algorithm>

#include "base/text.h"
#include "graph/onnx.h"

namespace nngauge {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool may_be_length(const TensorInfo& input) {
  const auto is_long = [](std::int64_t size) { return size != 1; };
  return (input.dtype == DType::int32 || input.dtype == DType::int64) && input.ranked &&
         input.shape.size() <= 2 &&
         (input.shape.size() < 2 ||
          std::none_of(input.shape.begin() + 1, input.shape.end(), is_long));
}

bool is_named_as_length(const std::string& name) {
  const std::string words = clean_name(lower_case(name));
  const auto all = split(words, '_');
  return words.find("length") != std::string::npos ||
         std::any_of(all.begin(), all.end(), [](std::string_view word) {
           return is_one_of(word, {"len", "lens", "seqlen", "seqlens"});
         });
}

// It bounds a range or a comparison, and indexes no table.
bool is_used_as_length(const std::string& input, const OnnxGraph& graph) {
  std::set<std::string> derived{input};
  bool bounds = false;
  for (const OnnxNode& node : graph.nodes) {
    const auto reads_at = [&](std::size_t i) {
      return i < node.inputs.size() && derived.contains(node.inputs[i]);
    };
    if (!reads_at(0) && !reads_at(1) && !reads_at(2) && !reads_at(4)) continue;
    if (node.type.starts_with("Gather") && reads_at(1)) return false;
    bounds = bounds || (node.type == "Slice" && reads_at(2)) ||
             is_one_of(node.type, {"Less", "LessOrEqual", "Greater", "GreaterOrEqual", "Range",
                                   "LSTM", "GRU", "RNN", "ReverseSequence"});
    if (is_one_of(node.type, {"Cast", "Identity", "Reshape", "Squeeze", "Unsqueeze", "Expand",
                              "Gather", "Add", "Sub", "Div", "Floor", "ReduceMax"}) &&
        reads_at(0)) {
      derived.insert(node.outputs.begin(), node.outputs.end());
    }
  }
  return bounds;
}

}  // namespace

std::set<std::string> length_inputs(const Model& model, const Bytes& file) {
  std::set<std::string> lengths;
  std::optional<OnnxGraph> graph;
  for (const TensorInfo& input : model.info.inputs) {
    if (!may_be_length(input) || model.info.inputs.size() < 2) continue;
    if (model.is_onnx() && !graph) graph = read_onnx_graph(file, model.path);
    if (is_named_as_length(input.name) || (graph && is_used_as_length(input.name, *graph)))
      lengths.insert(input.name);
  }
  return lengths;
}

bool draws_random_numbers(const std::string& operator_type) {
  const std::string type = lower_case(operator_type);
  return type.starts_with("random") || is_one_of(type, {"bernoulli", "multinomial", "uniformreal"});
}

bool has_random_operators(const ModelInfo& info) {
  return std::any_of(info.operators.begin(), info.operators.end(),
                     [](const auto& entry) { return draws_random_numbers(entry.first); });
}

}  // namespace nngauge
