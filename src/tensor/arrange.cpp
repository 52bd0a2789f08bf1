#include "tensor/arrange.h"

#include <fmt/core.h>

#include <algorithm>

#include "tensor/convert.h"
#include "tensor/layout.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

// The sizes that both shapes allow.
std::optional<Shape> common_shape(const Shape& a, const Shape& b) {
  if (a.size() != b.size()) return std::nullopt;
  Shape common(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i] && a[i] >= 0 && b[i] >= 0) return std::nullopt;
    common[i] = std::max(a[i], b[i]);
  }
  return common;
}

std::string step(std::string_view what, const Shape& from, const Shape& to) {
  return fmt::format("{}: {} to {}", what, shape_text(from), shape_text(to));
}

// The product of the sizes that are not dynamic.
std::size_t fixed_count(Shape shape) {
  std::erase_if(shape, [](std::int64_t size) { return size < 0; });
  return element_count(shape);
}

// Moves the channel axis between the end and `first`, its place when channels come first.
std::optional<Arrangement> move_channels(const Shape& source, const Shape& wanted,
                                         std::ptrdiff_t first, Layout to) {
  Shape moved = source;
  const auto middle = to == Layout::nhwc ? moved.begin() + first + 1 : moved.end() - 1;
  const Transposition transposition{fixed_count({moved.begin() + first, middle}),
                                    fixed_count({middle, moved.end()})};
  std::rotate(moved.begin() + first, middle, moved.end());
  const auto shape = common_shape(moved, wanted);
  if (!shape) return std::nullopt;
  const char* what = to == Layout::nhwc ? "channels moved last (NCHW to NHWC)"
                                        : "channels moved first (NHWC to NCHW)";
  if (std::ssize(source) - first == 2) what = "last two axes swapped";
  return Arrangement{*shape, transposition, {step(what, source, *shape)}};
}

std::optional<Arrangement> move_channels(const Shape& source, const Shape& wanted, Layout to) {
  if (source.size() < 3 || source.size() > 5) return std::nullopt;
  // A sequence with its batch of 1 on the other axis, which may have as many steps as features.
  if (source.size() == 3 && source[1] == 1 && wanted == Shape{1, source[0], source[2]})
    return std::nullopt;
  // Three axes are an image with no batch axis, or a batch of sequences.
  if (source.size() == 3 && source[0] != 1) {
    if (auto image = move_channels(source, wanted, 0, to)) return image;
  }
  return move_channels(source, wanted, 1, to);
}

std::optional<Arrangement> fit_same_rank(const TensorInfo& source, const TensorInfo& wanted) {
  const bool last = likely_destination(source, wanted) == Layout::nhwc;
  auto likely = move_channels(source.shape, wanted.shape, last ? Layout::nhwc : Layout::nchw);
  if (likely && layouts_differ(source, wanted)) return likely;
  if (const auto shape = common_shape(source.shape, wanted.shape)) return Arrangement{*shape};
  if (likely) return likely;
  return move_channels(source.shape, wanted.shape, last ? Layout::nchw : Layout::nhwc);
}

TensorInfo with_batch(TensorInfo info) {
  info.shape.insert(info.shape.begin(), 1);
  return info;
}

std::optional<Arrangement> fit_across_batch(const TensorInfo& source, const TensorInfo& wanted) {
  if (source.shape.size() == wanted.shape.size()) return fit_same_rank(source, wanted);
  std::optional<Arrangement> plan;
  if (source.shape.size() + 1 == wanted.shape.size()) {
    const TensorInfo batched = with_batch(source);
    plan = fit_same_rank(batched, wanted);
    if (!plan) return plan;
    plan->steps.insert(plan->steps.begin(), step("batch axis added", source.shape, batched.shape));
  } else if (source.shape.size() == wanted.shape.size() + 1) {
    plan = fit_same_rank(source, with_batch(wanted));
    if (!plan) return plan;
    const Shape batched = plan->shape;
    plan->shape.erase(plan->shape.begin());
    plan->steps.push_back(step("batch axis dropped", batched, plan->shape));
  }
  return plan;
}

// Deals `sizes` out over `axes` in order, from the end; an axis that gets none must allow size 1.
bool deal(std::span<const std::int64_t> sizes, std::span<std::int64_t> axes) {
  if (axes.empty()) return sizes.empty();
  std::int64_t& axis = axes.back();
  const auto rest = axes.first(axes.size() - 1);
  if (!sizes.empty() && (axis < 0 || axis == sizes.back()) &&
      deal(sizes.first(sizes.size() - 1), rest)) {
    axis = sizes.back();
    return true;
  }
  if ((axis >= 0 && axis != 1) || !deal(sizes, rest)) return false;
  axis = 1;
  return true;
}

std::optional<Arrangement> fit_unit_axes(const Shape& source, Shape wanted) {
  const Shape sizes = long_axes(source);
  if (wanted.size() > max_rank || !deal(sizes, wanted)) return std::nullopt;
  return Arrangement{wanted, {}, {step("axes of size 1 changed", source, wanted)}};
}

std::optional<Arrangement> fit_flat(std::int64_t count, Shape wanted) {
  const auto dynamic = [&] { return std::count(wanted.begin(), wanted.end(), dynamic_size); };
  if (dynamic() > 1 && wanted[0] == dynamic_size) wanted[0] = 1;
  const auto fixed = static_cast<std::int64_t>(fixed_count(wanted));
  if (dynamic() == 1 && fixed > 0 && count % fixed == 0) {
    std::replace(wanted.begin(), wanted.end(), dynamic_size, count / fixed);
  } else if (dynamic() > 0 || fixed != count) {
    return std::nullopt;
  }
  if (wanted.size() <= 1) return Arrangement{wanted};
  return Arrangement{wanted, {}, {fmt::format("{} values taken as {}", count, shape_text(wanted))}};
}

template <class T>
Bytes transposed(std::span<const T> from, std::size_t rows, std::size_t columns) {
  constexpr std::size_t tile = 64;  // Keeps the rows being written in the cache.
  std::vector<T> to(from.size());
  for (std::size_t base = 0; base < from.size(); base += rows * columns) {
    for (std::size_t first = 0; first < columns; first += tile) {
      const std::size_t end = std::min(first + tile, columns);
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = first; column < end; ++column) {
          to[base + column * rows + row] = from[base + row * columns + column];
        }
      }
    }
  }
  return Bytes::own(std::move(to));
}

}  // namespace

std::optional<Arrangement> plan_arrangement(const TensorInfo& source, const TensorInfo& wanted) {
  if (!wanted.ranked) return Arrangement{source.shape};
  if (!source.ranked) {
    if (source.shape.empty()) return Arrangement{wanted.shape};
    return fit_flat(static_cast<std::int64_t>(fixed_count(source.shape)), wanted.shape);
  }
  if (auto plan = fit_across_batch(source, wanted)) return plan;
  if (!is_static(source)) return std::nullopt;
  if (source.shape.size() == 1) return fit_flat(source.shape[0], wanted.shape);
  return fit_unit_axes(source.shape, wanted.shape);
}

std::optional<Arranged> arrange(const Tensor& source, const TensorInfo& wanted) {
  Tensor tensor = source;
  if (!tensor.info.ranked) tensor.info.shape = {static_cast<std::int64_t>(value_count(source))};
  auto plan = plan_arrangement(tensor.info, wanted);
  if (!plan) return std::nullopt;

  const auto& quantisation = tensor.info.quantisation;
  if (!plan->steps.empty() && quantisation && quantisation->scales.size() > 1) {
    tensor = dequantise(tensor);
    plan->steps.insert(plan->steps.begin(), "dequantised, as its scales belong to one axis");
  }
  if (plan->transposition) tensor.data = transpose(tensor, *plan->transposition);
  if (wanted.ranked) {
    if (plan->transposition || wanted.layout != Layout::unknown) tensor.info.layout = wanted.layout;
    tensor.info.ranked = true;
  }
  tensor.info.shape = plan->shape;
  return Arranged{std::move(tensor), std::move(plan->steps)};
}

Bytes transpose(const Tensor& source, Transposition transposition) {
  const std::size_t rows = transposition.rows;
  const std::size_t columns = transposition.columns;
  if (rows <= 1 || columns <= 1) return source.data;
  return visit_dtype(source.info.dtype,
                     [&]<class T>(T) { return transposed(source.values<T>(), rows, columns); });
}

}  // namespace nngauge
