// EXIF's orientation: how a camera says that it was held.
#pragma once

#include <string_view>

#include "media/image.h"

namespace nngauge {

// From 1 to 8, of a JPEG, PNG or WebP file. It is 1, for upright, where the file states none.
int orientation_of(std::string_view file);

template <class Level>
Raster<Level> upright(Raster<Level> image, int orientation);

}  // namespace nngauge
