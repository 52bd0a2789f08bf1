#include "inputs/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/codes.h"
#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

Tensor with_channels_first(Tensor tensor) {
  if (picture_layout(tensor.info) != Layout::nhwc) return tensor;
  tensor.info.layout = Layout::nhwc;
  return arrange(tensor, channels_first(tensor.info))->tensor;
}

std::string counted_shape(const TensorInfo& info) {
  if (!is_static(info)) return shape_text(info.shape);
  return fmt::format("{} ({} values)", shape_text(info.shape), element_count(info.shape));
}

void refuse_batch(const TensorInfo& source, const TensorInfo& wanted, const std::string& origin) {
  if (source.shape.size() < 2 || source.shape.size() != wanted.shape.size()) return;
  if (source.shape[0] <= 1 || wanted.shape[0] != 1) return;
  TensorInfo batched = wanted;
  batched.shape[0] = source.shape[0];
  if (!plan_arrangement(source, batched)) return;
  fail(
      "{}: its shape {} has a batch of {}, but input '{}' is {}, with a batch of 1. Give one "
      "sample, or ask the runtime for that batch with {}.",
      origin, shape_text(source.shape), source.shape[0], wanted.name, shape_text(wanted.shape),
      shape_example(batched));
}

// An integer input with no scale holds indexes or pixels, which rounding would silently change.
Converted convert_input(Tensor source, const TensorInfo& wanted, const std::string& origin) {
  if (is_float(wanted.dtype) || wanted.quantisation) return convert(source, wanted);
  if (source.info.dtype == wanted.dtype) {
    source.info.quantisation.reset();
  } else if (!as_integers(source, wanted.dtype)) {
    fail(
        "{}: input '{}' is {} with no quantisation, but these values are not all whole numbers in "
        "its range. Give values that are.",
        origin, wanted.name, name_of(wanted.dtype));
  }
  return convert(source, wanted);
}

}  // namespace

std::optional<Tensor> as_integers(const Tensor& source, DType dtype) {
  Converted converted = convert(source, {.dtype = dtype});
  if (converted.clipped > 0) return std::nullopt;
  for (std::size_t i = 0, count = value_count(source); i < count; ++i) {
    if (value_at(source, i) != value_at(converted.tensor, i)) return std::nullopt;
  }
  return std::move(converted.tensor);
}

void add_input(Feed& feed, const Tensor& source, TensorInfo wanted, const std::string& origin) {
  if (!wanted.ranked && source.info.layout == Layout::nhwc && wanted.layout == Layout::nchw) {
    wanted.shape = channels_first(source.info).shape;
    wanted.ranked = true;
  }
  const auto arranged = arrange(source, wanted);
  if (!arranged) {
    refuse_batch(source.info, wanted, origin);
    fail(Code::input_does_not_fit, {{"origin", origin},
                                    {"shape", counted_shape(source.info)},
                                    {"input", wanted.name},
                                    {"wanted", counted_shape(wanted)}});
  }
  Tensor value = arranged->tensor;
  value.info.name = wanted.name;
  value.info.layout = wanted.layout;
  const Converted converted = convert_input(value, wanted, origin);
  for (const auto& steps : {arranged->steps, converted.steps}) {
    for (const std::string& step : steps) {
      feed.notes.emplace_back(fmt::format("input '{}': {}", wanted.name, step));
    }
  }
  const bool rounded =
      is_float(value.info.dtype) &&
      (wanted.quantisation || (is_float(wanted.dtype) && element_size(wanted.dtype) < 4));
  feed.values.push_back(rounded ? value : converted.tensor);
  feed.tensors.push_back(converted.tensor);
}

std::string hash_values(const std::vector<Tensor>& values) {
  std::vector<std::string> hashes;
  hashes.reserve(values.size());
  for (const Tensor& value : values) hashes.push_back(sha256({with_channels_first(value).data}));
  std::sort(hashes.begin(), hashes.end());
  return sha256({Bytes::own(join(hashes, ""))});
}

bool are_same_values(const Tensor& own, const Tensor& theirs) {
  const auto arranged = arrange(own, theirs.info);
  if (!arranged) return false;
  double step = 0;
  double share = 0;
  for (const TensorInfo* info : {&own.info, &theirs.info}) {
    if (info->quantisation) step = std::max<double>(step, info->quantisation->scales.at(0));
    if (is_float(info->dtype))
      share = std::max(share, element_size(info->dtype) == 2 ? 4e-3 : 1e-6);
  }
  for (std::size_t i = 0, count = value_count(theirs); i < count; ++i) {
    const double value = value_at(theirs, i);
    if (std::abs(value_at(arranged->tensor, i) - value) > step + share * (1 + std::abs(value)))
      return false;
  }
  return true;
}

bool holds_same_values(const std::vector<Tensor>& given, const std::vector<Tensor>& wanted) {
  return std::all_of(wanted.begin(), wanted.end(), [&](const Tensor& theirs) {
    return std::any_of(given.begin(), given.end(),
                       [&](const Tensor& own) { return are_same_values(own, theirs); });
  });
}

std::string example_sizes(const TensorInfo& info) {
  Shape sizes = info.ranked ? info.shape : Shape{1, 3, 224, 224};
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] >= 0) continue;
    sizes[i] = sizes.size() >= 4 ? 224 : 16;
    if (i == 0 && sizes.size() > 1) sizes[i] = 1;
  }
  return fmt::to_string(fmt::join(sizes, "x"));
}

std::string shape_example(const TensorInfo& info) {
  return fmt::format("--shape '{}={}'", info.name, example_sizes(info));
}

std::string quoted_names(const std::vector<TensorInfo>& infos) {
  std::vector<std::string> names;
  for (const TensorInfo& info : infos) {
    std::string name = "'" + info.name + "'";
    if (std::find(names.begin(), names.end(), name) == names.end())
      names.push_back(std::move(name));
  }
  return names.empty() ? "none" : join(names, ", ");
}

}  // namespace nngauge
