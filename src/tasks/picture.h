// Small pictures of samples, for the report.
#pragma once

#include "media/image.h"
#include "tensor/tensor.h"

namespace nngauge {

// Samples that could not be read. Labels that go by order still list them.
struct LeftOut {
  std::size_t before = 0;  // This sample.
  std::size_t all = 0;
};

// What a sample showed the reference.
struct Scene {
  std::vector<Tensor> inputs;
  std::optional<Placement> placement;  // Where the input was read from a picture file.
  bool bgr = false;
  LeftOut left_out;
  std::optional<std::size_t> step;  // Where the sample is one step of a stream,
  std::string stream;               // and the name of that.
};

struct Size {
  double width = 0;
  double height = 0;
};

// Of the first input that is one picture.
std::optional<Size> frame_of(const Scene& scene);

// That input in RGB, stretched over the range of bytes, and at most 320 pixels on a side.
std::optional<Image> picture_of(const Scene& scene);

// A grey picture of these proportions, for a sample that has none.
Image blank_picture(Size proportions);

std::string jpeg_base64(const Image& image);

}  // namespace nngauge
