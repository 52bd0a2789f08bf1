#include "analysis.h"

#include <algorithm>
#include <set>

#include "schema.h"

namespace nng::tfl {
namespace {

// Counts an operator's leading inputs whose values do not affect the shapes of its outputs. The
// values of its other inputs, such as axes, paddings and sizes, do affect them.
std::size_t data_inputs(const std::string& type) {
  // clang-format off
  static const std::set<std::string> all{
      "ABS", "ADD", "AVERAGE_POOL_2D", "BATCH_MATMUL", "CAST", "CONCATENATION", "CONV_2D",
      "Convolution2DTransposeBias", "DEPTHWISE_CONV_2D", "DEPTH_TO_SPACE", "DEQUANTIZE", "DIV",
      "ELU", "EXP", "FULLY_CONNECTED", "GATHER", "GELU", "HARD_SWISH", "L2_NORMALIZATION",
      "LEAKY_RELU", "LOG", "LOGISTIC", "LOG_SOFTMAX", "MAXIMUM", "MAX_POOL_2D", "MINIMUM", "MUL",
      "NEG", "PACK", "POW", "PRELU", "QUANTIZE", "RELU", "RELU6", "RELU_0_TO_1", "RELU_N1_TO_1",
      "RSQRT", "SOFTMAX", "SPACE_TO_DEPTH", "SQRT", "SQUARE", "SQUARED_DIFFERENCE", "SQUEEZE", "SUB",
      "TANH", "UNPACK"};
  static const std::set<std::string> first{
      "ARG_MAX", "ARG_MIN", "EXPAND_DIMS", "MEAN", "MIRROR_PAD", "PAD", "PADV2", "REDUCE_MAX",
      "REDUCE_MIN", "RESHAPE", "RESIZE_BILINEAR", "RESIZE_NEAREST_NEIGHBOR", "SLICE", "SPLIT_V",
      "STRIDED_SLICE", "SUM", "TRANSPOSE"};
  // clang-format on
  if (all.contains(type)) return SIZE_MAX;
  return first.contains(type) ? 1 : 0;
}

Origin origin_of_outputs(const Model& model, const Operator& op, const std::vector<Origin>& known) {
  const std::string type = model.codes[op.code].name();
  // For these two, it is the first input whose values decide the output's shape.
  const bool shape_first = type == "SPLIT" || type == "TRANSPOSE_CONV";
  const std::size_t data = data_inputs(type);
  bool planned = shape_first || data > 0;
  bool constant = planned || type == "DENSIFY";
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const std::int32_t input = op.inputs[i];
    if (input < 0 || model.main().tensors[input].stored) continue;
    const bool is_data = shape_first ? i > 0 : i < data;
    planned = planned && is_data && known[input] != Origin::kLate;
    constant = constant && known[input] == Origin::kConstant;
  }
  if (constant) return Origin::kConstant;
  return planned ? Origin::kPlanned : Origin::kLate;
}

nng_precision precision_of(const Tensor& tensor, bool is_input) {
  const nng_dtype dtype = dtype_of(tensor.type);
  if (dtype == NNG_FLOAT16 || dtype == NNG_BFLOAT16) return tensor.stored ? NNG_FP16 : NNG_FP32;
  // Weights of 2 and 4 bits have no dtype here, and keep scales for blocks in another tensor.
  constexpr std::int8_t kInt4 = 17;
  if (dtype == NNG_UNSUPPORTED && tensor.type >= kInt4 && tensor.stored) return NNG_QUANTISED;
  const bool scaled = !tensor.scales.empty() && tensor.scales[0] != 0 && dtype != NNG_FLOAT32;
  return scaled && !is_input ? NNG_QUANTISED : NNG_FP32;
}

}  // namespace

std::vector<Origin> origins(const Model& model) {
  const Subgraph& graph = model.main();
  std::vector<Origin> origin;
  origin.reserve(graph.tensors.size());
  for (const Tensor& tensor : graph.tensors) {
    origin.push_back(tensor.stored ? Origin::kConstant : Origin::kLate);
  }
  for (const std::int32_t input : graph.inputs) origin[input] = Origin::kInput;
  for (const Operator& op : graph.operators) {
    const Origin made = origin_of_outputs(model, op, origin);
    for (const std::int32_t output : op.outputs) origin[output] = made;
  }
  return origin;
}

bool has_late_shapes(const Model& model) {
  const std::vector<Origin> origin = origins(model);
  return std::find(origin.begin(), origin.end(), Origin::kLate) != origin.end();
}

Weights stored_weights(const Model& model) {
  Weights weights;
  for (const Subgraph& graph : model.subgraphs) {
    if (graph.idle) continue;
    std::vector<bool> is_input(graph.tensors.size());
    for (const std::int32_t input : graph.inputs) is_input[input] = true;
    for (std::size_t i = 0; i < graph.tensors.size(); ++i) {
      const Tensor& tensor = graph.tensors[i];
      const nng_precision stored = precision_of(tensor, is_input[i]);
      const bool is_weight =
          tensor.stored && (stored != NNG_FP32 || dtype_of(tensor.type) == NNG_FLOAT32);
      weights.add(stored, is_weight ? tensor.shape : std::span<const std::int32_t>());
    }
  }
  return weights;
}

std::vector<std::int32_t> variables(const Model& model) {
  const Subgraph& graph = model.main();
  std::vector<std::int32_t> found;
  for (std::int32_t i = 0; i < std::ssize(graph.tensors); ++i) {
    const Tensor& tensor = graph.tensors[i];
    if (tensor.variable && dtype_of(tensor.type) != NNG_UNSUPPORTED &&
        std::find(graph.inputs.begin(), graph.inputs.end(), i) == graph.inputs.end()) {
      found.push_back(i);
    }
  }
  return found;
}

bool keeps_state(const Model& model) {
  return std::any_of(model.codes.begin(), model.codes.end(),
                     [](const OperatorCode& code) { return code.name() == "ASSIGN_VARIABLE"; });
}

std::vector<std::string> custom_operators(const Model& model) {
  std::set<std::string_view> names;
  for (const Subgraph& graph : model.subgraphs) {
    if (graph.idle) continue;
    for (const Operator& op : graph.operators) {
      const OperatorCode& code = model.codes[op.code];
      if (code.builtin == kCustomOperator) names.insert(code.custom_name);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace nng::tfl
