#pragma once

#include <filesystem>

#include "inputs/feed.h"
#include "inputs/request.h"

namespace nngauge {

// A PNG or JPEG file with the size, channels and layout of `wanted`. A size that is open there is
// the image's own.
Tensor read_picture(const std::filesystem::path& path, const TensorInfo& wanted,
                    const ImageOptions& options, Notes& notes);

}  // namespace nngauge
