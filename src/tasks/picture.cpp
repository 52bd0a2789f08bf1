#include "tasks/picture.h"

#include <algorithm>
#include <cmath>

#include "accuracy/values.h"
#include "tensor/arrange.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

constexpr double max_side = 320;

// As [1, channels, height, width].
std::optional<Tensor> picture_input(const Scene& scene) {
  for (Tensor input : scene.inputs) {
    Shape& shape = input.info.shape;
    if (shape.size() == 3) shape.insert(shape.begin(), 1);
    if (picture_layout(input.info) == Layout::nhwc) input.info.layout = Layout::nhwc;
    const TensorInfo first = channels_first(input.info);
    const Shape& sizes = first.shape;
    const bool is_picture = sizes.size() == 4 && sizes[0] == 1 && sizes[1] >= 1 && sizes[1] <= 4 &&
                            sizes[1] != 2 && sizes[2] > 4 && sizes[3] > 4;
    if (!is_picture) continue;
    if (auto arranged = arrange(input, first)) return arranged->tensor;
  }
  return std::nullopt;
}

int side_of(double side, Size whole, double least_scale) {
  const double scale = std::min(least_scale, max_side / std::max(whole.width, whole.height));
  return std::max(1, static_cast<int>(std::lround(side * scale)));
}

}  // namespace

std::optional<Size> frame_of(const Scene& scene) {
  const auto input = picture_input(scene);
  if (!input) return std::nullopt;
  const Shape& shape = input->info.shape;
  return Size{static_cast<double>(shape[3]), static_cast<double>(shape[2])};
}

std::optional<Image> picture_of(const Scene& scene) {
  const auto input = picture_input(scene);
  if (!input) return std::nullopt;
  const Shape& shape = input->info.shape;
  std::vector<double> values = all_values(*input);
  std::replace_if(values.begin(), values.end(), [](double v) { return !std::isfinite(v); }, 0);
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  const double scale = *most > *least ? 255 / (*most - *least) : 0;
  Image image{static_cast<int>(shape[3]), static_cast<int>(shape[2]), 3};
  const auto area = static_cast<std::size_t>(shape[2] * shape[3]);
  for (std::size_t i = 0; i < area; ++i) {
    for (std::size_t colour = 0; colour < 3; ++colour) {
      const std::size_t if_coloured = scene.bgr ? 2 - colour : colour;
      const std::size_t channel = shape[1] == 1 ? 0 : if_coloured;
      image.pixels.push_back(
          static_cast<std::uint8_t>((values[channel * area + i] - *least) * scale));
    }
  }
  const Size size{1.0 * image.width, 1.0 * image.height};
  return resize(image, side_of(size.width, size, 1), side_of(size.height, size, 1));
}

Image blank_picture(Size proportions) {
  return resize({1, 1, 3, {96, 96, 96}}, side_of(proportions.width, proportions, max_side),
                side_of(proportions.height, proportions, max_side));
}

std::string jpeg_base64(const Image& image) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::vector<std::uint8_t> bytes = encode_jpeg(image);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    std::uint32_t group = 0;
    for (std::size_t j = 0; j < 3; ++j) group = group << 8U | (j < count ? bytes[i + j] : 0U);
    for (std::size_t j = 0; j < 4; ++j)
      text += j <= count ? digits[group >> (18 - 6 * j) & 63U] : '=';
  }
  return text;
}

}  // namespace nngauge
