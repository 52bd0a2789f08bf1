#include "media/decode.h"

#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "media/numbers.h"
#include "media/orientation.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

namespace nngauge {
namespace {

[[noreturn]] void unreadable() {
  fail("it is no PNG, JPEG, BMP or WebP picture, or a damaged one. Save it again");
}

struct File {
  explicit File(const Bytes& bytes)
      : text(bytes.text()),
        data(reinterpret_cast<const std::uint8_t*>(bytes.data())),
        size(static_cast<int>(bytes.size())) {
    if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) unreadable();
  }

  [[nodiscard]] bool is_jpeg() const { return text.starts_with("\xFF\xD8"); }

  std::string_view text;
  const std::uint8_t* data;
  int size;
};

// From RGB, with Pillow's weights. Any other number of channels is there already.
template <class Level>
Raster<Level> with_channels(Raster<Level> image, int channels) {
  if (image.channels == channels) return image;
  for (std::size_t i = 0; 3 * i < image.pixels.size(); ++i) {
    const Level* const rgb = &image.pixels[3 * i];
    image.pixels[i] =
        static_cast<Level>((19595U * rgb[0] + 38470U * rgb[1] + 7471U * rgb[2] + 0x8000U) >> 16U);
  }
  image.pixels.resize(image.pixels.size() / 3);
  image.channels = 1;
  return image;
}

// stb reads zeros past the end of a file.
void check_bmp(std::string_view file, int width, int height) {
  const auto field = [&](std::size_t at, std::size_t size) {
    return number_at(file, at, size, Endian::little);
  };
  const std::size_t bits = field(field(14, 4) == 12 ? 24 : 28, 2);
  const std::size_t row_bytes = (bits * static_cast<std::size_t>(width) + 31) / 32 * 4;
  if (field(10, 4) + row_bytes * static_cast<std::size_t>(height) > file.size())
    fail("this BMP is cut short. Save it again");
}

// PNG and BMP.
template <class Level, class Load>
Raster<Level> parse_with_stb(const File& file, int channels, const Load& load) {
  const bool is_bmp = file.text.starts_with("BM");
  const auto field = [&](std::size_t at) { return number_at(file.text, at, 4, Endian::little); };
  if (is_bmp && field(14) >= 40 && (field(30) == 1 || field(30) == 2))
    fail("this BMP is compressed by run lengths, which is not read. Save it as PNG");
  Raster<Level> image{.channels = std::max(channels, 3)};
  int stored = 0;
  if (stbi_info_from_memory(file.data, file.size, &image.width, &image.height, &stored) == 0 ||
      image.width <= 0 || image.height == 0 || image.height == std::numeric_limits<int>::min()) {
    unreadable();
  }
  image.height = std::abs(image.height);  // A BMP that starts at the top states it as negative.
  const std::size_t count = level_count(image.width, image.height, image.channels);
  if (is_bmp) check_bmp(file.text, image.width, image.height);
  const std::unique_ptr<Level, void (*)(void*)> pixels(
      load(file.data, file.size, &image.width, &image.height, &stored, image.channels),
      stbi_image_free);
  if (!pixels) unreadable();
  image.pixels.assign(pixels.get(), pixels.get() + count);
  return with_channels(std::move(image), channels);
}

Image parse_webp(const File& file, int channels) {
  WebPBitstreamFeatures features;
  const auto size = static_cast<std::size_t>(file.size);
  if (WebPGetFeatures(file.data, size, &features) != VP8_STATUS_OK) unreadable();
  if (features.has_animation != 0) fail("this WebP is an animation. Save one frame of it as PNG");
  Image image{features.width, features.height, std::max(channels, 3)};
  image.pixels.resize(level_count(image.width, image.height, image.channels));
  const auto decode = channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode(file.data, size, image.pixels.data(), image.pixels.size(),
             image.width * image.channels) == nullptr) {
    unreadable();
  }
  return with_channels(std::move(image), channels);
}

// As Pillow does: the inks are stored inverted, and no colour profile is applied.
Image from_inks(const Image& inks, int channels) {
  Image image{inks.width, inks.height, std::max(channels, 3)};
  image.pixels.reserve(inks.pixels.size());
  for (std::size_t i = 0; i < inks.pixels.size(); i += 4) {
    for (std::size_t colour = 0; colour < 3; ++colour) {
      image.pixels.push_back(
          static_cast<std::uint8_t>((inks.pixels[i + colour] * inks.pixels[i + 3] + 127) / 255));
    }
    if (channels == 4) image.pixels.push_back(255);
  }
  return with_channels(std::move(image), channels);
}

// With the decoder that Pillow and OpenCV use, so that the pixels are theirs. `shrink` is 1 or 8.
Image parse_jpeg(const File& file, int channels, int shrink) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int sampling = 0;
  int space = 0;
  const auto refuse = [&] {
    fail("this JPEG cannot be decoded ({}). Save it again", tjGetErrorStr2(decoder.get()));
  };
  if (tjDecompressHeader3(decoder.get(), file.data, file.size, &width, &height, &sampling,
                          &space) != 0)
    refuse();
  if (level_count(width, height, 1) == 0) unreadable();
  const bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
  Image image{(width + shrink - 1) / shrink, (height + shrink - 1) / shrink,
              has_inks ? 4 : channels};
  image.pixels.resize(level_count(image.width, image.height, image.channels));
  constexpr std::array by_channels{TJPF_GRAY, TJPF_UNKNOWN, TJPF_RGB, TJPF_RGBA};
  if (tjDecompress2(decoder.get(), file.data, file.size, image.pixels.data(), image.width, 0,
                    image.height, has_inks ? TJPF_CMYK : by_channels.at(channels - 1),
                    TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0) {
    refuse();
  }
  if (has_inks) return from_inks(image, channels);
  return image;
}

std::variant<Image, DeepImage> stored_pixels(const File& file, int channels) {
  if (file.is_jpeg()) return parse_jpeg(file, channels, 1);
  if (file.text.starts_with("RIFF")) return parse_webp(file, channels);
  if (stbi_is_16_bit_from_memory(file.data, file.size) != 0)
    return parse_with_stb<std::uint16_t>(file, channels, stbi_load_16_from_memory);
  return parse_with_stb<std::uint8_t>(file, channels, stbi_load_from_memory);
}

template <class Level>
Image classes_of(const Raster<Level>& colours) {
  Image classes{colours.width, colours.height, 1};
  for (std::size_t i = 0; i < colours.pixels.size(); i += 3) {
    const Level level = colours.pixels[i];
    if (level != colours.pixels[i + 1] || level != colours.pixels[i + 2])
      fail("its colours do not say which class they are. Save it with a palette, or in grey.");
    // White stays white.
    const auto narrow = static_cast<std::uint8_t>(level);
    if (narrow != level && level != std::numeric_limits<Level>::max())
      fail("it has class {}, and only those up to 255 are read. Number the classes so.", level);
    classes.pixels.push_back(narrow);
  }
  return classes;
}

}  // namespace

Decoded parse_image(const Bytes& bytes, int channels) {
  const File file(bytes);
  Decoded decoded{stored_pixels(file, channels), orientation_of(file.text)};
  std::visit([&](auto& image) { image = upright(std::move(image), decoded.orientation); },
             decoded.image);
  return decoded;
}

void check_image(const Bytes& bytes) {
  const File file(bytes);
  // At an eighth of its size all of a JPEG is read, but next to no pixel is computed.
  if (file.is_jpeg()) {
    parse_jpeg(file, 1, 8);
  } else {
    stored_pixels(file, 3);
  }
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
  return std::visit([](const auto& colours) { return classes_of(colours); },
                    parse_image(Bytes::own(std::move(png)), 3).image);
}

}  // namespace nngauge
