// Pictures in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace nngauge {

// Rows of pixels: grey, RGB or RGBA.
template <class Level>
struct Raster {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<Level> pixels;
};
using Image = Raster<std::uint8_t>;
using DeepImage = Raster<std::uint16_t>;

// Where a picture lies in a model's input, as shares of that.
struct Placement {
  double left = 0;
  double top = 0;
  double width = 1;
  double height = 1;
};

inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 27;

// How many levels a picture of this size holds. Past max_image_pixels it is a UserError.
std::size_t level_count(int width, int height, int channels);

// Of an RGB image.
std::vector<std::uint8_t> encode_jpeg(const Image& image);

// Bilinear, averaging over the pixels that a shrunk pixel covers, as Pillow does.
template <class Level = std::uint8_t>
Raster<Level> resize(const Raster<Level>& image, int width, int height);

}  // namespace nngauge
