#include "shapes.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string_view>

namespace ncnn_backend {
namespace {

bool is_one_of(const Layer& layer, std::initializer_list<std::string_view> types) {
  return std::find(types.begin(), types.end(), layer.type) != types.end();
}

bool only_moves_values(const Layer& layer) {
  return is_one_of(layer, {"Split", "Noop", "Reshape", "Flatten", "Squeeze", "ExpandDims",
                           "Permute", "Crop", "Slice"});
}

bool keeps_shape(const Layer& layer) {
  return layer.bottoms.size() == 1 &&
         is_one_of(layer, {"Split", "Noop", "BinaryOp", "UnaryOp", "BatchNorm", "Scale", "Clip"});
}

// The nearest layers after a blob for which `skips` does not hold.
std::vector<const Layer*> readers(const Param& param, int blob, bool (*skips)(const Layer&)) {
  std::vector<const Layer*> found;
  std::vector<int> open{blob};
  while (!open.empty()) {
    const int next = open.back();
    open.pop_back();
    if (param.blobs[next].reader < 0) continue;
    const Layer& layer = param.layers[param.blobs[next].reader];
    if (layer.bottoms.front() != next) continue;
    if (skips(layer)) {
      open.insert(open.end(), layer.tops.begin(), layer.tops.end());
    } else {
      found.push_back(&layer);
    }
  }
  return found;
}

// A Mat has an element size but no type, so the type is inferred from the layers.
nng_dtype dtype_of(const Param& param, int blob) {
  const auto writer = [&]() -> const Layer& { return param.layers[param.blobs[blob].writer]; };
  while (only_moves_values(writer()) && !writer().bottoms.empty()) blob = writer().bottoms.front();
  if (writer().type == "Cast" && writer().integer(1) == 2) return NNG_FLOAT16;
  if (writer().type == "Cast" && writer().integer(1) == 4) return NNG_BFLOAT16;
  if (writer().type != "Input") return NNG_FLOAT32;
  for (const Layer* layer : readers(param, blob, only_moves_values)) {
    if (layer->type == "Embed") return NNG_INT32;
  }
  return NNG_FLOAT32;
}

Shape outermost_first(int rank, int w, int h, int d, int c) {
  Shape shape = rank == 4 ? Shape{c, d, h, w} : Shape{c, h, w};
  shape.erase(shape.begin(), shape.end() - std::clamp(rank, 0, 4));
  for (std::int64_t& size : shape) size = size > 0 ? size : -1;
  return shape;
}

// Empty where neither the Input layer nor a shape hint states one.
Shape stated_shape(const Param& param, int blob) {
  const Layer& layer = param.layers[param.blobs[blob].writer];
  if (layer.type == "Input") {
    const int w = layer.integer(0);
    const int h = layer.integer(1);
    const int d = layer.integer(11);
    const int c = layer.integer(2);
    int rank = 0;
    if (w != 0) rank = 1;
    if (h != 0) rank = 2;
    if (c != 0) rank = 3;
    if (d != 0) rank = 4;
    if (rank > 0) return outermost_first(rank, w, h, d, c);
  }
  // For each top: rank, w, h, perhaps d, and c.
  const std::vector<int> hints = layer.integers(30);
  const std::size_t step = hints.size() / layer.tops.size();
  if (step != 4 && step != 5) return {};
  const int* const hint = &hints[step * static_cast<std::size_t>(blob - layer.tops.front())];
  return outermost_first(hint[0], hint[1], hint[2], hint[3], hint[step - 1]);
}

bool takes_sequence(const Layer& layer) {
  return is_one_of(layer, {"LSTM", "GRU", "RNN", "MultiHeadAttention"});
}

// Gives the rank that the layer's input must have, or 0 if it takes several.
std::size_t rank_taken_by(const Layer& layer) {
  if (layer.type.ends_with("1D") || takes_sequence(layer)) return 2;
  if (layer.type.ends_with("3D")) return 4;
  const bool image = is_one_of(layer, {"Convolution", "ConvolutionDepthWise", "Deconvolution",
                                       "DeconvolutionDepthWise", "Pooling"});
  return image ? 3 : 0;
}

// pnnx drops the batch axis only if the model has a layer from which it can tell that axis. Its
// models are recognised by their input names: in0, in1 and so on.
bool pnnx_kept_batch(const Param& param) {
  const auto shows_batch = [](const Layer& layer) {
    return rank_taken_by(layer) > 0 || layer.type.ends_with("Norm") ||
           is_one_of(layer, {"Embed", "Interp", "PReLU", "LRN", "PixelShuffle", "Reorg",
                             "ShuffleChannel", "GridSample", "Fold", "Unfold", "SDPA"});
  };
  return param.blobs[param.inputs.front()].name == "in0" &&
         std::none_of(param.layers.begin(), param.layers.end(), shows_batch);
}

std::optional<std::size_t> find_batch_axis(const Param& param, int blob, const Shape& shape) {
  const auto first_if = [](bool batch) {
    return batch ? std::optional<std::size_t>(0) : std::nullopt;
  };
  if (const Shape stated = stated_shape(param, blob); !stated.empty()) {
    return first_if(shape.size() > stated.size());
  }
  for (const Layer* layer : readers(param, blob, keeps_shape)) {
    if (takes_sequence(*layer) && shape.size() == 3 && shape[1] == 1) return 1;
    if (const std::size_t rank = rank_taken_by(*layer); rank > 0)
      return first_if(shape.size() > rank);
    // Before an InnerProduct only some versions of pnnx keep the batch axis. Dropping it is safe,
    // since ncnn's layers accept an axis number that is too high for a vector.
    if (layer->type == "InnerProduct" && shape.size() == 2) return first_if(shape.front() == 1);
  }
  if (pnnx_kept_batch(param)) return first_if(shape.size() > 4);
  return first_if(shape.front() == 1 || shape.size() >= 4);
}

// ncnn's convolutions take the channel count from the blob, whatever their weights were made for.
void check_channels(const Param& param, int blob, const Shape& shape) {
  for (const Layer* layer : readers(param, blob, keeps_shape)) {
    const bool grouped = layer->type == "ConvolutionDepthWise";
    if (layer->bottoms.size() != 1 || (layer->type != "Convolution" && !grouped)) continue;
    std::int64_t channels = std::int64_t{layer->integer(6)} * (grouped ? layer->integer(7, 1) : 1);
    for (const int size :
         {layer->integer(0), layer->integer(1), layer->integer(11, layer->integer(1))}) {
      channels /= std::max(size, 1);
    }
    if ((shape.size() == 3 || shape.size() == 1) && shape.front() == channels) continue;
    throw nng::Error("input '" + param.blobs[blob].name + "' feeds a convolution of " +
                     std::to_string(channels) + " channels; give --shape as 1x" +
                     std::to_string(channels) + "xHEIGHTxWIDTH");
  }
}

}  // namespace

nng::TensorInfo declared(const Param& param, int blob) {
  nng::TensorInfo info{param.blobs[blob].name, dtype_of(param, blob), NNG_NCHW,
                       stated_shape(param, blob)};
  info.ranked = !info.shape.empty();
  if (info.ranked && info.shape.size() < 3) info.layout = NNG_LAYOUT_UNKNOWN;
  if (info.ranked) info.shape.insert(info.shape.begin(), 1);
  return info;
}

Shape mat_shape(const Param& param, int blob, const Shape& requested, BatchAxis batch_axis) {
  const std::string input = "input '" + param.blobs[blob].name + "'";
  Shape shape = requested.empty() ? Shape{1} : requested;
  std::optional<std::size_t> axis;
  if (shape.size() > 1 && batch_axis == BatchAxis::kDrop) axis = 0;
  if (shape.size() > 1 && batch_axis == BatchAxis::kAuto)
    axis = find_batch_axis(param, blob, shape);
  if (axis && shape[*axis] != 1) {
    throw nng::Error(input + " has a batch of " + std::to_string(shape[*axis]) +
                     ", and this backend runs one sample at a time; give --shape a batch of 1, or "
                     "--option ncnn.batch_axis=keep if the first size is not a batch");
  }
  if (axis) shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(*axis));
  if (shape.size() > 4) throw nng::Error(input + " has more than the four axes that ncnn allows");
  std::int64_t room = std::numeric_limits<int>::max();
  for (const std::int64_t size : shape) room = size > 0 ? room / size : 0;
  if (room == 0) throw nng::Error(input + " must have from 1 to 2147483647 values for ncnn");
  check_channels(param, blob, shape);
  return shape;
}

}  // namespace ncnn_backend
