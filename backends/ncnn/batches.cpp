#include "batches.h"

#include <algorithm>

#include "focus.h"
#include "readers.h"

namespace ncnn_backend {
namespace {

using Axis = std::optional<std::size_t>;

bool is_recurrent(const Layer& layer) { return is_one_of(layer, {"LSTM", "GRU", "RNN"}); }
bool takes_sequence(const Layer& layer) {
  return is_recurrent(layer) || layer.type == "MultiHeadAttention";
}

// Gives the rank that the layer's input must have, or 0 if it takes several.
std::size_t rank_taken_by(const Layer& layer) {
  if (layer.type.ends_with("1D") || takes_sequence(layer)) return 2;
  if (layer.type.ends_with("3D")) return 4;
  const bool image = is_one_of(layer, {"Convolution", "ConvolutionDepthWise", "Deconvolution",
                                       "DeconvolutionDepthWise", "Pooling", kFocusLayer});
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

// A recurrent layer's state is [directions, batch, size], wherever its sequence has the batch.
bool is_state(const Param& param, int blob, const Shape& shape) {
  const auto passes_on = [](const Layer& layer) {
    return is_one_of(layer, {"Split", "Crop", "Slice"});
  };
  const std::vector<Reader> all = all_readers(param, blob, passes_on);
  return shape.size() == 3 && std::any_of(all.begin(), all.end(), [](const Reader& reader) {
           return !reader.first && is_recurrent(*reader.layer);
         });
}

class Finder {
 public:
  Finder(const Param& param, const std::vector<nng::TensorInfo>& inputs) : param_(param) {
    for (std::size_t i = 0; i < param.inputs.size(); ++i) {
      if (is_state(param, param.inputs[i], inputs.at(i).shape)) states_ = inputs[i].shape[1];
    }
  }

  [[nodiscard]] Axis axis(int blob, const Shape& shape) const {
    const auto first_if = [](bool batch) { return batch ? Axis(0) : std::nullopt; };
    if (const Shape stated = stated_shape(param_, blob); !stated.empty()) {
      if (shape.size() <= stated.size()) return std::nullopt;
      return std::min(param_.blobs[blob].batch.value_or(Batch{}).axis.value_or(0), stated.size());
    }
    if (is_state(param_, blob, shape)) return 1;
    for (const Layer* layer : readers(param_, blob, keeps_shape)) {
      if (takes_sequence(*layer) && shape.size() == 3) return sequences_axis(blob, shape);
      if (const std::size_t rank = rank_taken_by(*layer); rank > 0)
        return first_if(shape.size() > rank);
      // Before an InnerProduct only some versions of pnnx keep the batch axis. Dropping it is safe,
      // since ncnn's layers accept an axis number that is too high for a vector.
      if (layer->type == "InnerProduct" && shape.size() == 2) return first_if(shape.front() == 1);
    }
    if (pnnx_kept_batch(param_)) return first_if(shape.size() > 4);
    return first_if(shape.front() == 1 || shape.size() >= 4);
  }

 private:
  [[nodiscard]] std::size_t sequences_axis(int blob, const Shape& shape) const {
    const std::int64_t count = states_.value_or(1);
    if (shape[1] == count && (count == 1 || shape[0] != count)) return 1;
    if (shape[0] == count && shape[1] != count) return 0;
    throw nng::Error("input '" + param_.blobs[blob].name +
                     "' is a batch of sequences, and the file does not say which of its first two "
                     "axes is the batch; make the port with `nngauge convert`, which writes that "
                     "down, or give `nngauge run` --option ncnn.batch_axis=drop for the first, or "
                     "=second");
  }

  const Param& param_;
  std::optional<std::int64_t> states_;  // How many samples a recurrent state has.
};

}  // namespace

std::vector<MatShape> mat_shapes(const Param& param, const std::vector<nng::TensorInfo>& inputs,
                                 BatchAxis choice) {
  const Finder finder(param, inputs);
  std::vector<MatShape> shapes;
  for (std::size_t i = 0; i < param.inputs.size(); ++i) {
    const int blob = param.inputs[i];
    auto& [sample, batch] = shapes.emplace_back(MatShape{inputs.at(i).shape});
    if (sample.empty()) sample = {1};
    if (sample.size() > 1 && choice == BatchAxis::kAuto) {
      batch.axis = finder.axis(blob, sample);
    } else if (sample.size() > 1 && choice != BatchAxis::kKeep) {
      batch.axis = choice == BatchAxis::kSecond || is_state(param, blob, sample) ? 1 : 0;
    }
    if (batch.axis) {
      batch.count = sample[*batch.axis];
      sample.erase(sample.begin() + static_cast<std::ptrdiff_t>(*batch.axis));
    }
    check_sample(param, blob, sample);
  }
  return shapes;
}

std::optional<std::size_t> batch_axis_of(const Param& param, int blob, int rank,
                                         const std::vector<MatShape>& inputs) {
  if (const auto& stated = param.blobs[blob].batch) return stated->axis;
  const auto batched = std::find_if(inputs.begin(), inputs.end(), [](const MatShape& input) {
    return input.batch.axis.has_value();
  });
  if (batched == inputs.end()) return std::nullopt;
  if (batched->batch.count == 1 || rank == 1) return 0;
  const Layer& writer = param.layers[param.blobs[blob].writer];
  return is_recurrent(writer) && blob != writer.tops.front() ? 1 : batched->batch.axis;
}

}  // namespace ncnn_backend
