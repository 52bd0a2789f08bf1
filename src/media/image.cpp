#include "media/image.h"

#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"

namespace nngauge {
namespace {

// Pillow's fixed point. Most reference outputs come from its pixels, and a resize that differs by
// one grey level already puts a right model beyond the fp32 limits.
constexpr int weight_bits = 22;

// For 16 bits Pillow takes doubles.
template <class Level>
using Weight = std::conditional_t<sizeof(Level) == 1, int, double>;

// A triangle over the source pixels from `first` on.
template <class Level>
struct Taps {
  std::size_t first = 0;
  std::vector<Weight<Level>> weights;
};

template <class Level>
Taps<Level> taps_for(int place, int from, int to) {
  const double step = static_cast<double>(from) / to;
  const double reach = std::max(step, 1.0);
  const double centre = (place + 0.5) * step;
  const int first = std::max(0, static_cast<int>(std::lround(centre - reach)));
  const int end = std::min(from, static_cast<int>(std::lround(centre + reach)));
  const auto height = [&](int x) { return std::max(0.0, 1 - std::abs(x - centre + 0.5) / reach); };
  double sum = 0;
  for (int x = first; x < end; ++x) sum += height(x);
  Taps<Level> taps{static_cast<std::size_t>(first)};
  for (int x = first; x < end; ++x) {
    const double share = height(x) / sum;
    taps.weights.push_back(static_cast<Weight<Level>>(
        sizeof(Level) == 1 ? std::round(std::ldexp(share, weight_bits)) : share));
  }
  return taps;
}

template <class Level>
Level rounded(Weight<Level> sum) {
  if constexpr (sizeof(Level) == 1) {
    return static_cast<Level>(std::min((sum + (1 << (weight_bits - 1))) >> weight_bits, 255));
  } else {
    return static_cast<Level>(std::min(std::round(sum), 65535.0));
  }
}

template <class Level, std::size_t Channels>
void resize_row(const Level* row, const std::vector<Taps<Level>>& columns, Level* target) {
  for (const Taps<Level>& taps : columns) {
    std::array<Weight<Level>, Channels> sums{};
    const Level* value = row + taps.first * Channels;
    for (const auto weight : taps.weights) {
      for (auto& sum : sums) sum += weight * *value++;
    }
    target = std::transform(sums.begin(), sums.end(), target, rounded<Level>);
  }
}

template <class Level>
Raster<Level> with_width(const Raster<Level>& image, int width) {
  if (width == image.width) return image;
  Raster<Level> resized{width, image.height, image.channels};
  resized.pixels.resize(level_count(width, image.height, image.channels));
  const auto channels = static_cast<std::size_t>(image.channels);
  std::vector<Taps<Level>> columns;
  columns.reserve(width);
  for (int x = 0; x < width; ++x) columns.push_back(taps_for<Level>(x, image.width, width));
  constexpr std::array by_channels{resize_row<Level, 1>, resize_row<Level, 2>, resize_row<Level, 3>,
                                   resize_row<Level, 4>};
  for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
    by_channels.at(channels - 1)(&image.pixels[y * image.width * channels], columns,
                                 &resized.pixels[y * width * channels]);
  }
  return resized;
}

template <class Level>
Raster<Level> with_height(const Raster<Level>& image, int height) {
  if (height == image.height) return image;
  Raster<Level> resized{image.width, height, image.channels};
  resized.pixels.resize(level_count(image.width, height, image.channels));
  const std::size_t length = resized.pixels.size() / height;
  std::vector<Weight<Level>> sums(length);
  for (int y = 0; y < height; ++y) {
    const Taps<Level> taps = taps_for<Level>(y, image.height, height);
    std::fill(sums.begin(), sums.end(), 0);
    const Level* row = &image.pixels[taps.first * length];
    for (const auto weight : taps.weights) {
      for (auto& sum : sums) sum += weight * *row++;
    }
    std::transform(sums.begin(), sums.end(), &resized.pixels[y * length], rounded<Level>);
  }
  return resized;
}

}  // namespace

std::size_t level_count(int width, int height, int channels) {
  if (std::int64_t{width} * height > max_image_pixels)
    fail("{}x{} pixels are past the limit of {}", width, height, max_image_pixels);
  return static_cast<std::size_t>(width) * static_cast<std::size_t>(height) *
         static_cast<std::size_t>(channels);
}

std::vector<std::uint8_t> encode_jpeg(const Image& image) {
  constexpr int quality = 80;
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  std::vector<std::uint8_t> bytes(tjBufSize(image.width, image.height, TJSAMP_444));
  std::uint8_t* start = bytes.data();
  unsigned long size = bytes.size();
  if (tjCompress2(encoder.get(), image.pixels.data(), image.width, 0, image.height, TJPF_RGB,
                  &start, &size, TJSAMP_444, quality, TJFLAG_NOREALLOC) != 0) {
    throw std::logic_error(tjGetErrorStr2(encoder.get()));
  }
  bytes.resize(size);
  return bytes;
}

template <class Level>
Raster<Level> resize(const Raster<Level>& image, int width, int height) {
  return with_height(with_width(image, width), height);
}
template Image resize(const Image&, int, int);
template DeepImage resize(const DeepImage&, int, int);

}  // namespace nngauge
