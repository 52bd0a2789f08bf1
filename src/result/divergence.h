// The findings of `diverge`: where a model parts from its reference, layer by layer.
#pragma once

#include "result/accuracy.h"

namespace nngauge {

enum class MatchedBy : std::uint8_t { value, name, order };
constexpr auto enum_names(MatchedBy) { return std::array{"value", "name", "order"}; }

enum class LayerState : std::uint8_t {
  agrees,
  jumps,     // Its error is its own.
  inherits,  // Its inputs were about as wrong.
  recovers,  // It differs, but all that reads it agrees again.
  unmatched
};
constexpr auto enum_names(LayerState) {
  return std::array{"agrees", "jumps", "inherits", "recovers", "unmatched"};
}

struct LayerName {
  std::string tensor;
  std::string operator_name;  // "operator" in JSON.
  std::string type;
};
NNGAUGE_JSON_DECLARE(LayerName);

// "'187' (Relu 'relu1')"
std::string layer_text(const LayerName& layer);

// One tensor of the reference.
struct Layer : LayerName {
  std::vector<std::int64_t> shape;
  LayerState state = LayerState::unmatched;
  std::optional<LayerName> counterpart;
  std::optional<MatchedBy> matched_by;
  std::optional<double> rel_l2;
  std::optional<double> inherited;  // The largest rel_l2 among its inputs.
  std::optional<double> added;      // Of a quantised model: the part of rel_l2 that is its own.
  std::optional<double> cosine;
  std::optional<double> max_abs;
  std::optional<ChannelError> worst_channel;
  std::size_t non_finite = 0;  // NaN and Inf in the counterpart.
  double largest = 0;          // The reference's largest finite magnitude.
};
NNGAUGE_JSON_DECLARE(Layer);

struct Culprit : LayerName {
  std::size_t layer = 0;         // The index of the layer in which the error is first seen.
  std::vector<LayerName> fused;  // The layers before it that the model does not show by themselves.
  std::string reason;
  std::optional<std::string> suspect;
};
NNGAUGE_JSON_DECLARE(Culprit);

struct Divergence {
  std::string reference;
  std::string model;
  std::string backend;
  std::optional<std::size_t> step;  // Of a stream.
  std::optional<Culprit> first;
  std::optional<LayerName> first_non_finite;  // Of the model, where the reference has a number.
  std::vector<LayerName> beyond_fp16;         // The reference's values exceed 65504 there.
  bool exposing_changes_outputs = false;
  Accuracy accuracy;  // Of the outputs, from a run that shows no inner tensor.
  std::vector<Layer> layers;
  std::vector<std::size_t> by_added_error;  // Of a quantised model: its layers, the worst first.
};
NNGAUGE_JSON_DECLARE(Divergence);

}  // namespace nngauge
