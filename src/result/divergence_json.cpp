#include "base/json.h"
#include "result/divergence.h"

namespace nngauge {

void to_json(Json& json, const LayerName& value) {
  json = {{"tensor", value.tensor}, {"operator", value.operator_name}, {"type", value.type}};
}

void from_json(const Json& json, LayerName& value) {
  read_member(json, "tensor", value.tensor);
  read_member(json, "operator", value.operator_name);
  read_member(json, "type", value.type);
}

NNGAUGE_JSON_DEFINE_DERIVED(Layer, LayerName, shape, state, counterpart, matched_by, rel_l2,
                            inherited, added, cosine, max_abs, worst_channel, non_finite, largest);
NNGAUGE_JSON_DEFINE_DERIVED(Culprit, LayerName, layer, fused, reason, suspect);
NNGAUGE_JSON_DEFINE(Divergence, reference, model, backend, step, first, first_non_finite,
                    beyond_fp16, exposing_changes_outputs, accuracy, layers, by_added_error);

}  // namespace nngauge
