// What the user asked to feed the models and to check them against, as it was typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge {

// A value is (pixel - mean) * scale, with pixels from 0 to 255. With neither, it is pixel / 255.
struct ImageOptions {
  bool letterbox = false;  // Keep the proportions and pad with grey, instead of stretching.
  bool bgr = false;
  std::vector<double> mean;   // One for all channels, or one each in the model's order.
  std::vector<double> scale;  // The same.
};
NNGAUGE_JSON_DECLARE(ImageOptions);

struct DataRequest {
  std::vector<std::string> inputs;   // [NAME=]FILE|DIR|random|random:LO:HI|const:V
  std::vector<std::string> shapes;   // [NAME=]1x3x240x320; a comma list multiplies.
  std::vector<std::string> expects;  // [NAME=]FILE|DIR
  std::optional<std::string> reference_dir;
  std::vector<std::pair<std::string, std::string>> map;  // --map, which pairs inputs too.
  std::uint64_t seed = 0;
  ImageOptions image;
};
NNGAUGE_JSON_DECLARE(DataRequest);

}  // namespace nngauge
