// Picture files: PNG, JPEG, BMP and WebP. Errors give the cause; the caller adds the file's name.
#pragma once

#include <variant>

#include "media/image.h"

namespace nngauge {

struct Decoded {
  std::variant<Image, DeepImage> image;  // Upright.
  int orientation = 1;                   // EXIF's, which has been applied.
};

// Gives `channels` (1, 3 or 4) whatever the file holds.
Decoded parse_image(const Bytes& bytes, int channels);

// Fails where parse_image would, at less cost.
void check_image(const Bytes& bytes);

// A PNG whose grey levels or palette indexes are classes, as one channel. Colours are refused.
Image parse_class_picture(const Bytes& bytes);

}  // namespace nngauge
