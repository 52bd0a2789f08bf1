#pragma once

#include <filesystem>

#include "inputs/feed.h"

namespace nngauge {

// A value is (pixel - mean) * scale, with pixels from 0 to 255, or to 65535 where they have 16
// bits. With neither, it is the pixel over that largest one.
struct ImageOptions {
  bool letterbox = false;  // Keep the proportions and pad with grey, instead of stretching.
  bool bgr = false;
  std::vector<double> mean;   // One for all channels, or one each in the model's order.
  std::vector<double> scale;  // The same.
};

// A flag that was given and applied to nothing is a UserError.
void refuse_unused(const ImageOptions& options, const PictureUse& use);

// A picture file with the size, channels and layout of `wanted`. A size that is open there is
// the image's own. `feed` gets the notes, the placement and the use of the flags.
Tensor read_picture(const std::filesystem::path& path, const TensorInfo& wanted,
                    const ImageOptions& options, Feed& feed);

}  // namespace nngauge
