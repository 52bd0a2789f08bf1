// --labels for masks: a PNG for each picture, whose grey levels or palette indexes are classes.
#pragma once

#include <optional>

#include "media/image.h"
#include "tasks/labels/by_sample.h"

namespace nngauge {

class MaskLabels {
 public:
  static constexpr std::int32_t ignored = -1;

  explicit MaskLabels(std::string path);

  // The class at the centre of each of the mask's `count` pixels. 255 marks what is to be ignored,
  // unless the mask is `binary` and the picture has no class 1. Padding is ignored too.
  [[nodiscard]] std::vector<std::int32_t> of(const std::string& sample, std::int64_t width,
                                             std::int64_t height, std::size_t count, bool binary,
                                             const std::optional<Placement>& placement) const;

 private:
  std::string path_;
  BySample<std::string> files_;
};

}  // namespace nngauge
