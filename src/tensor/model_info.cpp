#include "tensor/model_info.h"

#include "base/json.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(WeightCount, tensors, values);
NNGAUGE_JSON_DEFINE(ModelInfo, inputs, outputs, operators, weights, companion_files, notes,
                    weight_counts, size_names);

}  // namespace nngauge
