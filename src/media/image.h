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

// Where a picture lies in a model's input, as shares of that.
struct Placement {
  double left = 0;
  double top = 0;
  double width = 1;
  double height = 1;
};

inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 27;

// Gives `channels` (1, 3 or 4) whatever the file holds.
Image parse_image(const Bytes& bytes, int channels);

// A PNG whose grey levels or palette indexes are classes, as one channel. Colours are refused.
Image parse_class_picture(const Bytes& bytes);

// Of an RGB image.
std::vector<std::uint8_t> encode_jpeg(const Image& image);

// Bilinear, averaging over the pixels that a shrunk pixel covers, as Pillow does.
Image resize(const Image& image, int width, int height);

}  // namespace nngauge
