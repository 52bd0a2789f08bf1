#include "layouts.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

namespace nng::tfl {
namespace {

using Order = std::array<std::int32_t, 4>;
constexpr Order kToChannelsLast{0, 2, 3, 1};
constexpr Order kToChannelsFirst{0, 3, 1, 2};

bool is_for_images(const std::string& type) {
  return type.ends_with("CONV_2D") || type.ends_with("POOL_2D") || type.starts_with("RESIZE_") ||
         type == "TRANSPOSE_CONV" || type == "DEPTH_TO_SPACE" || type == "SPACE_TO_DEPTH" ||
         type == "Convolution2DTransposeBias";
}

bool moves_no_axis(const std::string& type) {
  // clang-format off
  static const std::set<std::string> types{
      "ABS", "ADD", "ADD_N", "BATCH_TO_SPACE_ND", "CAST", "CONCATENATION", "DEQUANTIZE", "DIV",
      "ELU", "EXP", "GELU", "GREATER", "HARD_SWISH", "L2_NORMALIZATION", "LEAKY_RELU", "LESS",
      "LOG", "LOGISTIC", "LOG_SOFTMAX", "MAXIMUM", "MEAN", "MINIMUM", "MIRROR_PAD", "MUL", "NEG",
      "PAD", "PADV2", "POW", "PRELU", "QUANTIZE", "REDUCE_MAX", "RELU", "RELU6", "RELU_0_TO_1",
      "RELU_N1_TO_1", "RSQRT", "SELECT", "SELECT_V2", "SLICE", "SOFTMAX", "SPACE_TO_BATCH_ND",
      "SPLIT", "SPLIT_V", "SQRT", "SQUARE", "SQUARED_DIFFERENCE", "STRIDED_SLICE", "SUB", "SUM",
      "TANH"};
  // clang-format on
  return types.contains(type);
}

bool transposes(const Model& model, const Operator& op, const Order& order) {
  if (model.codes[op.code].name() != "TRANSPOSE" || op.inputs.size() != 2 || op.outputs.empty() ||
      op.inputs[0] < 0 || op.inputs[1] < 0) {
    return false;
  }
  const auto data = model.main().tensors[op.inputs[1]].data;
  return data.size() == sizeof order && std::memcmp(data.data(), order.data(), sizeof order) == 0;
}

// Gives a layout to a tensor, and to all that operators which move no axis connect it with.
class Spread {
 public:
  explicit Spread(const Model& model)
      : graph_(model.main()), layouts_(graph_.tensors.size()), alike_(layouts_.size()) {
    for (const Operator& op : graph_.operators) {
      if (!moves_no_axis(model.codes[op.code].name())) continue;
      for (const std::int32_t input : op.inputs) {
        for (const std::int32_t output : op.outputs) {
          if (!is_image(input) || !is_image(output)) continue;
          alike_[input].push_back(output);
          alike_[output].push_back(input);
        }
      }
    }
  }

  [[nodiscard]] bool is_image(std::int32_t tensor) const {
    return tensor >= 0 && !graph_.tensors[tensor].stored &&
           graph_.tensors[tensor].shape.size() == 4;
  }
  [[nodiscard]] const std::vector<nng_layout>& layouts() const { return layouts_; }

  // The first layout that a tensor is given stays.
  void give(std::int32_t tensor, nng_layout layout) {
    for (std::vector open{tensor}; !open.empty();) {
      const std::int32_t next = open.back();
      open.pop_back();
      if (next < 0 || layouts_[next] != NNG_LAYOUT_UNKNOWN) continue;
      layouts_[next] = layout;
      open.insert(open.end(), alike_[next].begin(), alike_[next].end());
    }
  }

 private:
  const Subgraph& graph_;
  std::vector<nng_layout> layouts_;
  std::vector<std::vector<std::int32_t>> alike_;
};

}  // namespace

std::vector<nng_layout> image_layouts(const Model& model) {
  const Subgraph& graph = model.main();
  Spread spread(model);
  const std::vector<nng_layout>& layouts = spread.layouts();
  bool has_images = false;
  for (const Operator& op : graph.operators) {
    const std::string type = model.codes[op.code].name();
    const std::size_t image = type == "TRANSPOSE_CONV" ? 2 : 0;
    if (!is_for_images(type) || op.inputs.size() <= image || op.outputs.empty()) continue;
    spread.give(op.inputs[image], NNG_NHWC);
    spread.give(op.outputs[0], NNG_NHWC);
    has_images = true;
  }
  for (const Operator& op : graph.operators) {
    if (transposes(model, op, kToChannelsLast) && layouts[op.outputs[0]] == NNG_NHWC)
      spread.give(op.inputs[0], NNG_NCHW);
    if (transposes(model, op, kToChannelsFirst) && layouts[op.inputs[0]] == NNG_NHWC)
      spread.give(op.outputs[0], NNG_NCHW);
  }

  // What the graph leaves open goes by the inputs. With no image at all, nothing was transposed.
  bool first = false;
  bool last = false;
  for (const std::int32_t input : graph.inputs) {
    if (!spread.is_image(input)) continue;
    const auto shape = graph.tensors[input].signature;
    const bool looks_first = shape[1] >= 1 && shape[1] <= 4 && (shape[3] > 4 || shape[3] < 0);
    spread.give(input, looks_first ? NNG_NCHW : NNG_NHWC);
    (layouts[input] == NNG_NCHW ? first : last) = true;
  }
  std::vector<nng_layout> all = layouts;
  std::replace(all.begin(), all.end(), NNG_LAYOUT_UNKNOWN,
               !last && (first || !has_images) ? NNG_NCHW : NNG_NHWC);
  return all;
}

}  // namespace nng::tfl
