#include "tensor/files/image.h"

#include <limits>

#include "base/error.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>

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

}  // namespace

Image parse_image(const Bytes& bytes, int channels) {
  if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) unreadable();
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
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

Image resize(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  Image resized{width, height, image.channels};
  resized.pixels.resize(byte_count(resized));
  if (stbir_resize_uint8_generic(image.pixels.data(), image.width, image.height, 0,
                                 resized.pixels.data(), width, height, 0, image.channels,
                                 STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                                 STBIR_FILTER_TRIANGLE, STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
    throw std::bad_alloc();
  }
  return resized;
}

}  // namespace nngauge
