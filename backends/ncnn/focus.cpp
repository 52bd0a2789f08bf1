#include "focus.h"

#include <layer.h>

#include "nngauge/values.hpp"

namespace ncnn_backend {
namespace {

// Every second pixel, from each of the four corners of a 2x2 block: top left, bottom left, top
// right, bottom right. Each corner gives a group of all the channels.
class Focus final : public ncnn::Layer {
 public:
  Focus() { one_blob_only = true; }

  using Layer::forward;
  int forward(const ncnn::Mat& in, ncnn::Mat& out, const ncnn::Option& options) const override {
    if (in.dims != 3 || in.elemsize != sizeof(float)) return -1;
    out.create(in.w / 2, in.h / 2, in.c * 4, sizeof(float), options.blob_allocator);
    if (out.empty()) return -100;
    for (int channel = 0; channel < out.c; ++channel) {
      const int corner = channel / in.c;
      const ncnn::Mat source = in.channel(channel % in.c);
      ncnn::Mat target = out.channel(channel);
      for (int y = 0; y < out.h; ++y) {
        const float* from = source.row(2 * y + corner % 2) + corner / 2;
        float* const to = target.row(y);
        for (int x = 0; x < out.w; ++x, from += 2) to[x] = *from;
      }
    }
    return 0;
  }
};

}  // namespace

void register_focus_layer(ncnn::Net& net) {
  const auto create = [](void*) -> ncnn::Layer* { return new Focus; };
  const auto destroy = [](ncnn::Layer* layer, void*) { delete layer; };
  if (net.register_custom_layer(kFocusLayer, create, destroy) != 0)
    throw nng::Error(std::string("ncnn refused the custom layer ") + kFocusLayer);
}

}  // namespace ncnn_backend
