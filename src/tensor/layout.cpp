#include "tensor/layout.h"

#include <algorithm>

namespace nngauge {
namespace {

double aspect(std::int64_t a, std::int64_t b) {
  return static_cast<double>(std::max(a, b)) / static_cast<double>(std::min(a, b));
}

}  // namespace

bool layouts_differ(const TensorInfo& a, const TensorInfo& b) {
  return a.layout != b.layout && a.layout != Layout::unknown && b.layout != Layout::unknown;
}

Layout picture_layout(const TensorInfo& info) {
  if (info.shape.size() != 4) return Layout::unknown;
  const auto few = [](std::int64_t size) { return size >= 1 && size <= 4; };
  if (few(info.shape[1]) == few(info.shape[3])) return info.layout;
  return few(info.shape[3]) ? Layout::nhwc : Layout::nchw;
}

TensorInfo channels_first(const TensorInfo& info) {
  TensorInfo moved = info;
  if (picture_layout(info) == Layout::nhwc) {
    std::rotate(moved.shape.begin() + 1, moved.shape.end() - 1, moved.shape.end());
    moved.layout = Layout::nchw;
  }
  return moved;
}

std::size_t channel_axis_number(const Shape& shape, Layout stated) {
  const std::size_t last = shape.size() - 1;
  // Of a table, such as candidates by their attributes, it is the shorter side.
  const std::size_t shorter = shape[last - 1] < shape[last] ? last - 1 : last;
  if (shape.size() == 2 || (shape.size() == 3 && shape[0] == 1)) return shorter;
  const std::size_t first = shape.size() == 3 ? 0 : 1;
  const double if_first = aspect(shape[last - 1], shape[last]);
  const double if_last = aspect(shape[last - 2], shape[last - 1]);
  if (shape.size() == 3 && std::min(if_first, if_last) > 2) return shorter;  // A batch of tables.
  const bool one_is_square = (if_first == 1) != (if_last == 1);
  if (!one_is_square && stated != Layout::unknown) return stated == Layout::nchw ? first : last;
  return if_first <= if_last ? first : last;
}

Layout likely_destination(const TensorInfo& source, const TensorInfo& wanted) {
  if (wanted.layout != Layout::unknown) return wanted.layout;
  return source.layout == Layout::nhwc ? Layout::nchw : Layout::nhwc;
}

}  // namespace nngauge
