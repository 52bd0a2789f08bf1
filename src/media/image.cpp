#include "media/image.h"

#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

namespace nngauge {
namespace {

std::size_t byte_count(const Image& image) {
  if (std::int64_t{image.width} * image.height > max_image_pixels) {
    fail("{}x{} pixels are past the limit of {}", image.width, image.height, max_image_pixels);
  }
  return static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height) *
         static_cast<std::size_t>(image.channels);
}

[[noreturn]] void unreadable() { fail("it is no PNG or JPEG image, or a damaged one"); }

Image parse_png(const std::uint8_t* data, int size, int channels) {
  Image image{.channels = channels};
  int stored = 0;
  if (stbi_info_from_memory(data, size, &image.width, &image.height, &stored) == 0) unreadable();
  byte_count(image);  // Refuses a huge image before it is decoded.
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &image.width, &image.height, &stored, channels),
      stbi_image_free);
  if (!pixels) unreadable();
  image.pixels.assign(pixels.get(), pixels.get() + byte_count(image));
  return image;
}

// With the decoder that Pillow and OpenCV use, so that the pixels are theirs.
Image parse_jpeg(const std::uint8_t* data, int size, int channels) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  Image image{.channels = channels};
  int unused = 0;
  if (tjDecompressHeader3(decoder.get(), data, size, &image.width, &image.height, &unused,
                          &unused) != 0)
    unreadable();
  image.pixels.resize(byte_count(image));
  const int colours = channels == 3 ? TJPF_RGB : TJPF_RGBA;
  if (tjDecompress2(decoder.get(), data, size, image.pixels.data(), image.width, 0, image.height,
                    channels == 1 ? TJPF_GRAY : colours,
                    TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0) {
    fail("this JPEG cannot be decoded ({}). Save it again as RGB", tjGetErrorStr2(decoder.get()));
  }
  return image;
}

// Pillow's fixed point. Most reference outputs come from its pixels, and a resize that differs by
// one grey level already puts a right model beyond the fp32 limits.
constexpr int weight_bits = 22;

// A triangle over the source pixels from `first` on.
struct Taps {
  std::size_t first = 0;
  std::vector<int> weights;
};

Taps taps_for(int place, int from, int to) {
  const double step = static_cast<double>(from) / to;
  const double reach = std::max(step, 1.0);
  const double centre = (place + 0.5) * step;
  const int first = std::max(0, static_cast<int>(std::lround(centre - reach)));
  const int end = std::min(from, static_cast<int>(std::lround(centre + reach)));
  const auto height = [&](int x) { return std::max(0.0, 1 - std::abs(x - centre + 0.5) / reach); };
  double sum = 0;
  for (int x = first; x < end; ++x) sum += height(x);
  Taps taps{static_cast<std::size_t>(first)};
  for (int x = first; x < end; ++x) {
    taps.weights.push_back(static_cast<int>(std::lround(std::ldexp(height(x) / sum, weight_bits))));
  }
  return taps;
}

// Rows become columns, so that a second call does the other axis.
Image resize_rows_and_turn(const Image& image, int width) {
  Image turned{image.height, width, image.channels};
  turned.pixels.reserve(byte_count(turned));
  const auto channels = static_cast<std::size_t>(image.channels);
  for (int x = 0; x < width; ++x) {
    const Taps taps = taps_for(x, image.width, width);
    for (std::size_t i = 0; i < image.height * channels; ++i) {
      std::size_t at = (i / channels * image.width + taps.first) * channels + i % channels;
      int sum = 1 << (weight_bits - 1);
      for (const int weight : taps.weights)
        sum += weight * image.pixels[std::exchange(at, at + channels)];
      turned.pixels.push_back(static_cast<std::uint8_t>(std::min(sum >> weight_bits, 255)));
    }
  }
  return turned;
}

}  // namespace

Image parse_image(const Bytes& bytes, int channels) {
  if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) unreadable();
  const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  return (bytes.text().starts_with("\xFF\xD8") ? parse_jpeg : parse_png)(data, size, channels);
}

Image resize(const Image& image, int width, int height) {
  return resize_rows_and_turn(resize_rows_and_turn(image, width), height);
}

}  // namespace nngauge
