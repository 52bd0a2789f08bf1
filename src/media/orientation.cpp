// libexif would read the one tag too, but it is under the LGPL, and the phone's build is static.
#include "media/orientation.h"

#include <algorithm>

#include "media/numbers.h"

namespace nngauge {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exif_mark = "Exif\0\0"sv;

std::string_view exif_of_jpeg(std::string_view file) {
  for (std::size_t at = 2; at + 4 <= file.size() && file[at] == '\xFF';) {
    const char marker = file[at + 1];
    if (marker == '\xDA') break;  // The pixels start.
    const std::size_t size = number_at(file, at + 2, 2, Endian::big);
    if (marker == '\xE1' && file.substr(at + 4).starts_with(exif_mark))
      return file.substr(at + 4, size);
    at += marker == '\xFF' ? 1 : 2 + size;
  }
  return {};
}

std::string_view exif_of_png(std::string_view file) {
  for (std::size_t at = 8; at + 8 <= file.size();) {
    const std::size_t size = std::min(number_at(file, at, 4, Endian::big), file.size());
    if (file.substr(at + 4, 4) == "eXIf") return file.substr(at + 8, size);
    at += 12 + size;
  }
  return {};
}

std::string_view exif_of_webp(std::string_view file) {
  for (std::size_t at = 12; at + 8 <= file.size();) {
    const std::size_t size = std::min(number_at(file, at + 4, 4, Endian::little), file.size());
    if (file.substr(at, 4) == "EXIF") return file.substr(at + 8, size);
    at += 8 + size + size % 2;
  }
  return {};
}

}  // namespace

int orientation_of(std::string_view file) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_bytes = 12;
  std::string_view tiff;
  if (file.starts_with("\xFF\xD8")) tiff = exif_of_jpeg(file);
  if (file.starts_with("\x89PNG")) tiff = exif_of_png(file);
  if (file.starts_with("RIFF")) tiff = exif_of_webp(file);
  if (tiff.starts_with(exif_mark)) tiff.remove_prefix(exif_mark.size());
  const Endian order = tiff.starts_with("MM") ? Endian::big : Endian::little;
  const std::size_t directory = number_at(tiff, 4, 4, order);
  for (std::size_t i = 0, count = number_at(tiff, directory, 2, order); i < count; ++i) {
    const std::size_t entry = directory + 2 + i * entry_bytes;
    if (number_at(tiff, entry, 2, order) != orientation_tag) continue;
    const std::size_t value = number_at(tiff, entry + 8, 2, order);
    return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
  }
  return 1;
}

template <class Level>
Raster<Level> upright(Raster<Level> image, int orientation) {
  if (orientation == 1) return image;
  const bool swaps_axes = orientation >= 5;
  // Whether the stored columns, and the stored rows, are read from their far end.
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Raster<Level> turned{swaps_axes ? image.height : image.width,
                       swaps_axes ? image.width : image.height, image.channels};
  turned.pixels.resize(image.pixels.size());
  auto target = turned.pixels.begin();
  for (std::ptrdiff_t y = 0; y < turned.height; ++y) {
    for (std::ptrdiff_t x = 0; x < turned.width; ++x) {
      std::ptrdiff_t column = swaps_axes ? y : x;
      std::ptrdiff_t row = swaps_axes ? x : y;
      if (from_right) column = image.width - 1 - column;
      if (from_bottom) row = image.height - 1 - row;
      target = std::copy_n(image.pixels.begin() + (row * image.width + column) * image.channels,
                           image.channels, target);
    }
  }
  return turned;
}
template Image upright(Image, int);
template DeepImage upright(DeepImage, int);

}  // namespace nngauge
