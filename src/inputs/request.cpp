#include "inputs/request.h"

#include "base/json.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(ImageOptions, letterbox, bgr, mean, scale);
NNGAUGE_JSON_DEFINE(DataRequest, inputs, shapes, expects, reference_dir, map, seed, image);

}  // namespace nngauge
