// PNG and JPEG.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace nngauge {

// Rows of 8-bit pixels: grey, RGB or RGBA.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<std::uint8_t> pixels;
};

inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 27;

// Gives `channels` (1, 3 or 4) whatever the file holds.
Image parse_image(const Bytes& bytes, int channels);

// Bilinear, averaging over the pixels that a shrunk pixel covers, as Pillow does.
Image resize(const Image& image, int width, int height);

}  // namespace nngauge
