#include "shapes.h"

#include <algorithm>
#include <limits>

#include "focus.h"
#include "readers.h"

namespace ncnn_backend {
namespace {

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

bool keeps_channels(const Layer& layer) {
  if (layer.bottoms.size() != 1) return false;
  if (layer.type == "Padding") return layer.integer(7) == 0 && layer.integer(8) == 0;
  if (is_one_of(layer, {"BatchNorm", "Scale"})) return false;
  return keeps_shape(layer) ||
         is_one_of(layer, {"Pooling", "Interp", "ReLU", "Dropout", "Power", "LRN"});
}

std::optional<std::int64_t> convolved_channels(const Layer& layer) {
  const bool grouped = is_one_of(layer, {"ConvolutionDepthWise", "DeconvolutionDepthWise"});
  if (layer.bottoms.size() != 1 ||
      (!grouped && !is_one_of(layer, {"Convolution", "Deconvolution"}))) {
    return std::nullopt;
  }
  std::int64_t channels = std::int64_t{layer.integer(6)} * (grouped ? layer.integer(7, 1) : 1);
  for (const int size : {layer.integer(0), layer.integer(1), layer.integer(11, layer.integer(1))})
    channels /= std::max(size, 1);
  return channels;
}

// The channels that the weights of each convolution after the blob were made for.
std::vector<std::int64_t> convolved_channels(const Param& param, int blob,
                                             bool (*skips)(const Layer&)) {
  std::vector<std::int64_t> found;
  for (const Layer* layer : readers(param, blob, skips)) {
    if (const auto channels = convolved_channels(*layer)) found.push_back(*channels);
    if (layer->type != kFocusLayer || layer->tops.empty()) continue;
    for (const Layer* next : readers(param, layer->tops.front(), skips)) {
      if (const auto channels = convolved_channels(*next)) found.push_back(*channels / 4);
    }
  }
  return found;
}

std::optional<std::int64_t> channels_taken(const Param& param, int blob) {
  if (const auto all = convolved_channels(param, blob, keeps_channels); !all.empty()) return all[0];
  for (const Layer* layer : readers(param, blob, keeps_channels)) {
    if (is_one_of(*layer, {"BatchNorm", "Scale", "Bias", "InstanceNorm"})) return layer->integer(0);
  }
  return std::nullopt;
}

}  // namespace

bool states_channels_first(const Param& param, int blob) {
  const Layer& layer = param.layers[param.blobs[blob].writer];
  if (layer.type != "Input" || layer.integer(11) != 0 || layer.integer(2) == 0) return false;
  const auto channels = channels_taken(param, blob);
  return channels == layer.integer(0) && channels != layer.integer(2);
}

Shape stated_shape(const Param& param, int blob) {
  const Layer& layer = param.layers[param.blobs[blob].writer];
  if (layer.type == "Input") {
    int w = layer.integer(0);
    const int h = layer.integer(1);
    const int d = layer.integer(11);
    int c = layer.integer(2);
    if (states_channels_first(param, blob)) std::swap(w, c);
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

nng::TensorInfo declared(const Param& param, int blob) {
  nng::TensorInfo info{param.blobs[blob].name, dtype_of(param, blob), NNG_NCHW,
                       stated_shape(param, blob)};
  info.ranked = !info.shape.empty();
  if (!info.ranked) return info;
  if (info.shape.size() < 3) info.layout = NNG_LAYOUT_UNKNOWN;
  if (const Batch batch = param.blobs[blob].batch.value_or(Batch{0}); batch.axis) {
    const auto axis = static_cast<std::ptrdiff_t>(std::min(*batch.axis, info.shape.size()));
    info.shape.insert(info.shape.begin() + axis, batch.count);
  }
  return info;
}

void check_sample(const Param& param, int blob, const Shape& sample) {
  const std::string input = "input '" + param.blobs[blob].name + "'";
  if (sample.size() > 4) throw nng::Error(input + " has more than the four axes that ncnn allows");
  std::int64_t room = std::numeric_limits<int>::max();
  for (const std::int64_t size : sample) room = size > 0 ? room / size : 0;
  if (room == 0) throw nng::Error(input + " must have from 1 to 2147483647 values for ncnn");
  // ncnn's convolutions take the channel count from the blob, whatever their weights were made for.
  for (const std::int64_t channels : convolved_channels(param, blob, keeps_shape)) {
    if ((sample.size() == 3 || sample.size() == 1) && sample.front() == channels) continue;
    throw nng::Error(input + " feeds a convolution of " + std::to_string(channels) +
                     " channels; give --shape as 1x" + std::to_string(channels) + "xHEIGHTxWIDTH");
  }
}

}  // namespace ncnn_backend
