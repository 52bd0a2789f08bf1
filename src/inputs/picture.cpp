#include "inputs/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

constexpr std::uint8_t padding_grey = 114;  // What the YOLO detectors are trained with.

using Steps = std::vector<std::string>;

struct Frame {
  int channels = 3;
  std::int64_t height = dynamic_size;
  std::int64_t width = dynamic_size;
  Layout layout = Layout::nchw;
};

Frame frame_of(const std::filesystem::path& path, TensorInfo info) {
  if (!info.ranked) return {};
  const std::string stated = shape_text(info.shape);
  Shape& shape = info.shape;
  // A batch of grey images may have no channel axis.
  if (shape.size() == 3 && shape[0] < 0 && shape[1] > 4 && shape[2] > 4) shape[0] = 1;
  while (shape.size() == 2 || shape.size() == 3) shape.insert(shape.begin(), 1);
  const Layout layout = picture_layout(info) == Layout::nhwc ? Layout::nhwc : Layout::nchw;
  shape = channels_first(info).shape;
  if (shape.size() != 4 || shape[0] > 1 || shape[1] == 2 || shape[1] > 4 ||
      element_count({std::abs(shape[1]), std::abs(shape[2]), std::abs(shape[3])}) == 0) {
    fail(Code::input_is_no_picture,
         {{"path", path.string()}, {"input", info.name}, {"shape", stated}});
  }
  return {shape[1] < 0 ? 3 : static_cast<int>(shape[1]), shape[2], shape[3], layout};
}

int side(std::int64_t wanted, int own) {
  return wanted < 0 ? own : static_cast<int>(std::min(wanted, max_image_pixels + 1));
}

Image letterbox(const Image& image, int width, int height, Steps& steps) {
  const double ratio = std::min(1.0 * width / image.width, 1.0 * height / image.height);
  const auto scaled = [&](int size) {
    return std::max(1, static_cast<int>(std::lround(size * ratio)));
  };
  Image box = resize({1, 1, image.channels, std::vector(4, padding_grey)}, width, height);
  const Image inner = resize(image, scaled(image.width), scaled(image.height));
  const std::ptrdiff_t left = (width - inner.width) / 2;
  const std::ptrdiff_t top = (height - inner.height) / 2;
  const std::ptrdiff_t row = std::ptrdiff_t{inner.width} * inner.channels;
  for (std::ptrdiff_t y = 0; y < inner.height; ++y) {
    std::copy_n(inner.pixels.begin() + y * row, row,
                box.pixels.begin() + ((top + y) * width + left) * box.channels);
  }
  steps.push_back(fmt::format("resized to {}x{} and set at {},{} in {}x{} of grey {}", inner.width,
                              inner.height, left, top, width, height, padding_grey));
  return box;
}

Image fit_size(Image image, const Frame& frame, bool keep_proportions, Steps& steps) {
  const int width = side(frame.width, image.width);
  const int height = side(frame.height, image.height);
  steps.push_back(fmt::format("{}x{} pixels", image.width, image.height));
  if (width == image.width && height == image.height) return image;
  if (keep_proportions) return letterbox(image, width, height, steps);
  steps.push_back(fmt::format("resized to {}x{}", width, height));
  return resize(image, width, height);
}

std::vector<double> per_channel(const std::vector<double>& values, double otherwise, int channels,
                                const char* flag) {
  if (std::ssize(values) == channels) return values;
  if (values.size() > 1) {
    fail(Code::not_one_per_channel,
         {{"flag", flag}, {"count", values.size()}, {"channels", channels}});
  }
  std::vector repeated(static_cast<std::size_t>(channels), values.empty() ? otherwise : values[0]);
  return repeated;
}

Bytes normalise(const Image& image, const ImageOptions& options, Steps& steps) {
  const auto mean = per_channel(options.mean, 0, image.channels, "mean");
  const auto scale =
      per_channel(options.scale, options.mean.empty() ? 1 / 255.0 : 1, image.channels, "scale");
  std::vector<float> values(image.pixels.size());
  for (std::size_t i = 0; i < values.size(); i += mean.size()) {
    for (std::size_t c = 0; c < mean.size(); ++c) {
      values[i + c] = static_cast<float>((image.pixels[i + c] - mean[c]) * scale[c]);
    }
  }
  steps.push_back(
      fmt::format("(pixel - {:g}) * {:g}", fmt::join(mean, ","), fmt::join(scale, ",")));
  return Bytes::own(std::move(values));
}

// Pixels in HWC order, in a type that suits `wanted`.
Tensor pixel_values(Image image, const TensorInfo& wanted, const ImageOptions& options,
                    Steps& steps) {
  const bool stated = !options.mean.empty() || !options.scale.empty();
  const bool quantised_byte = wanted.quantisation && element_size(wanted.dtype) == 1;
  if (is_float(wanted.dtype) || (wanted.quantisation && (stated || !quantised_byte))) {
    return {{.dtype = DType::float32}, normalise(image, options, steps)};
  }
  const bool shifted = wanted.dtype == DType::int8;
  steps.emplace_back(shifted ? "stored as pixel - 128" : "stored as they are");
  if (stated) steps.emplace_back("without --mean and --scale, since the input is an integer");
  if (shifted) {
    for (std::uint8_t& pixel : image.pixels) pixel ^= 0x80U;
  }
  return {{.dtype = shifted ? DType::int8 : DType::uint8, .quantisation = wanted.quantisation},
          Bytes::own(std::move(image.pixels))};
}

}  // namespace

Tensor read_picture(const std::filesystem::path& path, const TensorInfo& wanted,
                    const ImageOptions& options, Notes& notes) {
  const Frame frame = frame_of(path, wanted);
  Steps steps;
  Image image = fit_size(read_image(path, frame.channels), frame, options.letterbox, steps);
  const auto channels = static_cast<std::size_t>(frame.channels);
  if (options.bgr && channels > 1) {
    for (std::size_t i = 0; i < image.pixels.size(); i += channels) {
      std::swap(image.pixels[i], image.pixels[i + 2]);
    }
  }
  const std::string_view order = options.bgr ? "BGRA" : "RGBA";
  steps.emplace_back(channels == 1 ? "grey" : order.substr(0, channels));

  const Shape last{1, image.height, image.width, frame.channels};
  Tensor tensor = pixel_values(std::move(image), wanted, options, steps);
  tensor.info.shape = last;
  if (frame.layout == Layout::nchw) {
    tensor.data = transpose(tensor, {value_count(tensor) / channels, channels});
    tensor.info.shape = {1, last[3], last[1], last[2]};
  }
  if (wanted.ranked) {
    Shape& shape = tensor.info.shape;
    shape.erase(shape.begin(), shape.end() - std::ssize(wanted.shape));
  }
  tensor.info.layout = wanted.layout;
  steps.emplace_back(name_of(frame.layout));
  notes.emplace_back(fmt::format("input '{}': {}", wanted.name, join(steps, ", ")));
  return tensor;
}

}  // namespace nngauge
