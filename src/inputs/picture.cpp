#include "inputs/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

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

template <class Level>
constexpr int white = std::numeric_limits<Level>::max();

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

template <class Level>
Raster<Level> letterbox(const Raster<Level>& image, int width, int height, Steps& steps,
                        Placement& placement) {
  const double ratio = std::min(1.0 * width / image.width, 1.0 * height / image.height);
  const auto scaled = [&](int size) {
    return std::max(1, static_cast<int>(std::lround(size * ratio)));
  };
  constexpr auto grey = static_cast<Level>(padding_grey * (white<Level> / 255));
  Raster<Level> box{width, height, image.channels,
                    std::vector(level_count(width, height, image.channels), grey)};
  const Raster<Level> inner = resize(image, scaled(image.width), scaled(image.height));
  const std::ptrdiff_t left = (width - inner.width) / 2;
  const std::ptrdiff_t top = (height - inner.height) / 2;
  const std::ptrdiff_t row = std::ptrdiff_t{inner.width} * inner.channels;
  for (std::ptrdiff_t y = 0; y < inner.height; ++y) {
    std::copy_n(inner.pixels.begin() + y * row, row,
                box.pixels.begin() + ((top + y) * width + left) * box.channels);
  }
  placement = {static_cast<double>(left) / width, static_cast<double>(top) / height,
               1.0 * inner.width / width, 1.0 * inner.height / height};
  steps.push_back(fmt::format("resized to {}x{} and set at {},{} in {}x{} of grey {}", inner.width,
                              inner.height, left, top, width, height, grey));
  return box;
}

template <class Level>
Raster<Level> fit_size(Raster<Level> image, const Frame& frame, bool keep_proportions, Steps& steps,
                       Placement& placement) {
  const int width = side(frame.width, image.width);
  const int height = side(frame.height, image.height);
  steps.push_back(fmt::format("{}x{} pixels{}", image.width, image.height,
                              sizeof(Level) == 2 ? " of 16 bits" : ""));
  if (width == image.width && height == image.height) return image;
  if (keep_proportions) return letterbox(image, width, height, steps, placement);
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

template <class Level>
Bytes normalise(const Raster<Level>& image, const ImageOptions& options, Layout layout,
                Steps& steps) {
  const auto mean = per_channel(options.mean, 0, image.channels, "mean");
  const auto scale = per_channel(options.scale, options.mean.empty() ? 1.0 / white<Level> : 1,
                                 image.channels, "scale");
  std::vector<float> values(image.pixels.size());
  const std::size_t channels = mean.size();
  const std::size_t area = values.size() / channels;
  for (std::size_t c = 0; c < channels; ++c) {
    std::vector<float> levels(white<Level> + 1);
    for (std::size_t level = 0; level < levels.size(); ++level)
      levels[level] = static_cast<float>((static_cast<double>(level) - mean[c]) * scale[c]);
    float* const first = &values[layout == Layout::nchw ? c * area : c];
    const std::size_t step = layout == Layout::nchw ? 1 : channels;
    for (std::size_t i = 0; i < area; ++i) first[i * step] = levels[image.pixels[i * channels + c]];
  }
  steps.push_back(
      fmt::format("(pixel - {:g}) * {:g}", fmt::join(mean, ","), fmt::join(scale, ",")));
  return Bytes::own(std::move(values));
}

bool takes_real_values(const TensorInfo& wanted, const ImageOptions& options) {
  const bool stated = !options.mean.empty() || !options.scale.empty();
  return is_float(wanted.dtype) ||
         (wanted.quantisation && (stated || element_size(wanted.dtype) > 1));
}

// In the order of `layout`, and in a type that suits `wanted`.
template <class Level>
Tensor pixel_values(Raster<Level> image, const TensorInfo& wanted, const ImageOptions& options,
                    Layout layout, Steps& steps) {
  if (takes_real_values(wanted, options))
    return {{.dtype = DType::float32}, normalise(image, options, layout, steps)};
  const bool stated = !options.mean.empty() || !options.scale.empty();
  const bool shifted = wanted.dtype == DType::int8;
  steps.emplace_back(shifted ? "stored as pixel - 128" : "stored as they are");
  if (stated) steps.emplace_back("without --mean and --scale, since the input is an integer");
  if (shifted) {
    for (Level& pixel : image.pixels) pixel ^= 0x80U;
  }
  const auto channels = static_cast<std::size_t>(image.channels);
  const DType plain = sizeof(Level) == 1 ? DType::uint8 : DType::uint16;
  Tensor levels{{.dtype = shifted ? DType::int8 : plain, .quantisation = wanted.quantisation},
                Bytes::own(std::move(image.pixels))};
  if (layout == Layout::nchw)
    levels.data = transpose(levels, {value_count(levels) / channels, channels});
  return levels;
}

// As [1, channels, height, width], or with the channels last.
template <class Level>
Tensor prepare(Raster<Level> whole, const Frame& frame, const TensorInfo& wanted,
               const ImageOptions& options, Steps& steps, Placement& placement) {
  Raster<Level> image = fit_size(std::move(whole), frame, options.letterbox, steps, placement);
  const auto channels = static_cast<std::size_t>(frame.channels);
  if (options.bgr && channels > 1) {
    for (std::size_t i = 0; i < image.pixels.size(); i += channels) {
      std::swap(image.pixels[i], image.pixels[i + 2]);
    }
  }
  const std::string_view order = options.bgr ? "BGRA" : "RGBA";
  steps.emplace_back(channels == 1 ? "grey" : order.substr(0, channels));

  const Shape last{1, image.height, image.width, frame.channels};
  Tensor tensor = pixel_values(std::move(image), wanted, options, frame.layout, steps);
  tensor.info.shape = frame.layout == Layout::nchw ? Shape{1, last[3], last[1], last[2]} : last;
  return tensor;
}

}  // namespace

void refuse_unused(const ImageOptions& options, const PictureUse& use) {
  const auto check = [&](const char* flag, bool given, bool applied, const char* why_not) {
    if (!given || applied) return;
    fail("--{} applies to no input: {}. Leave it out{}.", flag,
         use.read ? why_not : "it is for pictures, and none is read here",
         use.read ? "" : ", or give --input a .png or .jpg");
  };
  const char* const as_integers = "the model takes the pixels as they are, as integers";
  check("mean", !options.mean.empty(), use.normalised, as_integers);
  check("scale", !options.scale.empty(), use.normalised, as_integers);
  check("bgr", options.bgr, use.has_colours, "the model takes grey pictures");
  check("letterbox", options.letterbox, use.read, "");
}

Tensor read_picture(const std::filesystem::path& path, const TensorInfo& wanted,
                    const ImageOptions& options, Feed& feed) {
  const Frame frame = frame_of(path, wanted);
  Decoded decoded = read_image(path, frame.channels);
  if (std::holds_alternative<DeepImage>(decoded.image) && element_size(wanted.dtype) == 1 &&
      !takes_real_values(wanted, options)) {
    fail("{}: its pixels have 16 bits, and input '{}' takes them as {}. Save it with 8 bits.",
         path.string(), wanted.name, name_of(wanted.dtype));
  }
  Steps steps;
  if (decoded.orientation != 1) steps.push_back(turning_step(decoded));
  Placement placement;
  Tensor tensor = std::visit(
      [&](auto& image) {
        return prepare(std::move(image), frame, wanted, options, steps, placement);
      },
      decoded.image);
  if (!feed.placement) feed.placement = placement;
  feed.pictures.add({true, takes_real_values(wanted, options), frame.channels > 1});
  if (wanted.ranked) {
    Shape& shape = tensor.info.shape;
    shape.erase(shape.begin(), shape.end() - std::ssize(wanted.shape));
  }
  tensor.info.layout = wanted.layout;
  steps.emplace_back(name_of(frame.layout));
  feed.notes.emplace_back(fmt::format("input '{}': {}", wanted.name, join(steps, ", ")));
  return tensor;
}

}  // namespace nngauge
