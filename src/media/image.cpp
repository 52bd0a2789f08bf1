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

std::uint8_t rounded(int sum) {
  return static_cast<std::uint8_t>(std::min((sum + (1 << (weight_bits - 1))) >> weight_bits, 255));
}

template <std::size_t Channels>
void resize_row(const std::uint8_t* row, const std::vector<Taps>& columns, std::uint8_t* target) {
  for (const Taps& taps : columns) {
    std::array<int, Channels> sums{};
    const std::uint8_t* value = row + taps.first * Channels;
    for (const int weight : taps.weights) {
      for (int& sum : sums) sum += weight * *value++;
    }
    target = std::transform(sums.begin(), sums.end(), target, rounded);
  }
}

Image with_width(const Image& image, int width) {
  if (width == image.width) return image;
  Image resized{width, image.height, image.channels};
  resized.pixels.resize(byte_count(resized));
  const auto channels = static_cast<std::size_t>(image.channels);
  std::vector<Taps> columns;
  columns.reserve(width);
  for (int x = 0; x < width; ++x) columns.push_back(taps_for(x, image.width, width));
  constexpr std::array by_channels{resize_row<1>, resize_row<2>, resize_row<3>, resize_row<4>};
  for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
    by_channels.at(channels - 1)(&image.pixels[y * image.width * channels], columns,
                                 &resized.pixels[y * width * channels]);
  }
  return resized;
}

Image with_height(const Image& image, int height) {
  if (height == image.height) return image;
  Image resized{image.width, height, image.channels};
  resized.pixels.resize(byte_count(resized));
  const std::size_t length = resized.pixels.size() / height;
  std::vector<int> sums(length);
  for (int y = 0; y < height; ++y) {
    const Taps taps = taps_for(y, image.height, height);
    std::fill(sums.begin(), sums.end(), 0);
    const std::uint8_t* row = &image.pixels[taps.first * length];
    for (const int weight : taps.weights) {
      for (int& sum : sums) sum += weight * *row++;
    }
    std::transform(sums.begin(), sums.end(), &resized.pixels[y * length], rounded);
  }
  return resized;
}

}  // namespace

Image parse_image(const Bytes& bytes, int channels) {
  if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) unreadable();
  const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  return (bytes.text().starts_with("\xFF\xD8") ? parse_jpeg : parse_png)(data, size, channels);
}

Image parse_class_picture(const Bytes& bytes) {
  constexpr std::size_t colour_type_at = 25;
  constexpr char with_palette = 3;
  std::string png(bytes.text());
  // The decoder looks each index up, so the palette is made one whose colours are the indexes.
  if (const std::size_t chunk = png.find("PLTE");
      chunk != std::string::npos && chunk > colour_type_at && png[colour_type_at] == with_palette) {
    const std::size_t length = std::size_t{256} * static_cast<std::uint8_t>(png[chunk - 2]) +
                               static_cast<std::uint8_t>(png[chunk - 1]);
    for (std::size_t i = 0; i < length && chunk + 4 + i < png.size(); ++i)
      png[chunk + 4 + i] = static_cast<char>(i / 3);
  }
  const Image colours = parse_image(Bytes::own(std::move(png)), 3);
  Image classes{colours.width, colours.height, 1};
  for (std::size_t i = 0; i < colours.pixels.size(); i += 3) {
    if (colours.pixels[i] != colours.pixels[i + 1] || colours.pixels[i] != colours.pixels[i + 2])
      fail("its colours do not say which class they are. Save it with a palette, or in grey.");
    classes.pixels.push_back(colours.pixels[i]);
  }
  return classes;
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

Image resize(const Image& image, int width, int height) {
  return with_height(with_width(image, width), height);
}

}  // namespace nngauge
