#include "diverge/tracing.h"

#include <algorithm>

#include "graph/onnx.h"
#include "measure/plan.h"
#include "models/roles.h"

namespace nngauge {
namespace {

Role role_of(OperatorKind kind) {
  switch (kind) {
    case OperatorKind::convolution:
    case OperatorKind::depthwise_convolution:
    case OperatorKind::transposed_convolution:
    case OperatorKind::matrix_multiplication: return Role::weighted;
    case OperatorKind::activation: return Role::activation;
    case OperatorKind::softmax: return Role::softmax;
    default: return Role::other;
  }
}

// Converters fold the arithmetic of shapes away, as they do that of weights.
std::set<std::string> fixed_tensors(const OnnxGraph& graph) {
  std::set<std::string> fixed = graph.constants;
  const auto is_fixed = [&](const std::string& name) {
    return name.empty() || fixed.contains(name);
  };
  for (const OnnxNode& node : graph.nodes) {
    // These read tensors that their inputs do not list.
    if (node.type == "If" || node.type == "Loop" || node.type == "Scan") continue;
    if (node.type == "Shape" || node.type == "Size" ||
        (!node.inputs.empty() && std::all_of(node.inputs.begin(), node.inputs.end(), is_fixed))) {
      fixed.insert(node.outputs.begin(), node.outputs.end());
    }
  }
  return fixed;
}

void drop_random_layers(Trace& trace, const OnnxGraph& graph) {
  std::set<std::string> reached;
  const auto is_reached = [&](const std::string& name) { return reached.contains(name); };
  for (const OnnxNode& node : graph.nodes) {
    if (draws_random_numbers(node.type) ||
        std::any_of(node.inputs.begin(), node.inputs.end(), is_reached)) {
      reached.insert(node.outputs.begin(), node.outputs.end());
    }
  }
  if (reached.empty()) trace.clear();  // They are inside a subgraph.
  std::erase_if(trace,
                [&](const TracedTensor& layer) { return is_reached(layer.tensor.info.name); });
}

Trace along_graph(Trace trace, const OnnxGraph& graph) {
  const std::set<std::string> fixed = fixed_tensors(graph);
  std::erase_if(trace, [&](const TracedTensor& traced) {
    return !traced.is_output && fixed.contains(traced.tensor.info.name);
  });
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < trace.size(); ++i) places[trace[i].tensor.info.name] = i;
  for (const OnnxNode& node : graph.nodes) {
    for (const std::string& output : node.outputs) {
      const auto reader = places.find(output);
      if (reader == places.end()) continue;
      for (const std::string& input : node.inputs) {
        if (const auto source = places.find(input);
            source != places.end() && source->second < reader->second) {
          trace[reader->second].sources.push_back(source->second);
        }
      }
    }
  }
  return trace;
}

// Where activations are scaled at run time, the scale is another tensor, and these values mean
// nothing without it. The names are those that ONNX Runtime's quantiser and for_onnx.py give.
bool lacks_its_scale(const InnerTensor& inner) {
  const std::string& type = inner.operator_type;
  const std::string& name = inner.tensor.info.name;
  return type == "DynamicQuantizeLinear" || type == "MatMulInteger" || type == "ConvInteger" ||
         name.ends_with("_output_quantized_cast_output") || name.starts_with("__nngauge_rows_");
}

}  // namespace

Traced trace_model(const LoadSettings& settings, const std::vector<Tensor>& inputs,
                   const Conditions& conditions, const Control& control) {
  Traced traced;
  Measurement plain = run_once({settings, inputs}, conditions, control);
  Measurement shown = run_once({settings, inputs, NNG_OBSERVE_TENSORS, !plain.failed_to_unload()},
                               conditions, control);
  traced.outputs = std::move(plain.first_outputs);
  traced.notes = std::move(plain.notes);
  add_all(traced.notes, shown.notes);
  Closing& closing = shown.rounds.front().closing;
  for (InnerTensor& inner : closing.inner_tensors) {
    if (inner.tensor.info.dtype == DType::unsupported || lacks_its_scale(inner)) continue;
    traced.trace.push_back({inner.operator_name, inner.operator_type, std::move(inner.tensor),
                            kind_of(inner.operator_type)});
  }
  traced.exposed_outputs = std::move(shown.first_outputs);
  traced.remarks = std::move(closing.remarks);
  return traced;
}

void describe_reference(Traced& traced, const Model& model, bool is_random) {
  Trace& trace = traced.trace;
  for (TracedTensor& layer : trace) layer.role = role_of(layer.kind);
  for (const Tensor& output : traced.exposed_outputs) {
    auto layer = std::find_if(trace.begin(), trace.end(), [&](const TracedTensor& inner) {
      return inner.tensor.info.name == output.info.name;
    });
    if (layer == trace.end()) layer = trace.insert(layer, {output.info.name, "Output"});
    layer->tensor = output;
    layer->is_output = true;
  }
  if (model.is_onnx()) {
    const OnnxGraph graph = read_onnx_graph(os::map_file(model.path), model.path);
    if (is_random) drop_random_layers(trace, graph);
    trace = along_graph(std::move(trace), graph);
  } else if (is_random) {
    const auto draws = [](const TracedTensor& layer) {
      return draws_random_numbers(layer.operator_type);
    };
    const auto first = std::find_if(trace.begin(), trace.end(), draws);
    trace.erase(first != trace.end() ? first : trace.begin(), trace.end());
  }
}

}  // namespace nngauge
