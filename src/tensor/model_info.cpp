#include "tensor/model_info.h"

#include "base/json.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(ModelInfo, inputs, outputs, operators, weights, companion_files, notes);

}  // namespace nngauge
