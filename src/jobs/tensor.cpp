#include "jobs/tensor.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "inputs/dump.h"
#include "inputs/folder.h"
#include "inputs/generator.h"
#include "inputs/picture.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t listed_values = 200;
constexpr std::size_t histogram_bins = 48;

template <class Visit>
void for_each_value(const Tensor& tensor, const Visit& visit) {
  std::vector<double> block;
  const std::size_t count = value_count(tensor);
  for (std::size_t first = 0; first < count; first += block.size()) {
    block.resize(std::min<std::size_t>(4096, count - first));
    read_values(tensor, first, block);
    for (const double value : block) visit(value);
  }
}

TensorSummary summary_of(const Tensor& tensor, const std::string& file, std::size_t offset) {
  TensorSummary summary{tensor.info, file, value_count(tensor)};
  summary.offset = std::min(offset, summary.count);
  for (std::size_t i = summary.offset; i < std::min(summary.count, offset + listed_values); ++i) {
    const double value = value_at(tensor, i);
    summary.values.push_back(std::isfinite(value) ? std::optional(value) : std::nullopt);
  }
  double sum = 0;
  for_each_value(tensor, [&](double value) {
    if (!std::isfinite(value)) {
      ++(std::isnan(value) ? summary.nan_count : summary.inf_count);
      return;
    }
    summary.min = std::min(summary.min.value_or(value), value);
    summary.max = std::max(summary.max.value_or(value), value);
    sum += value;
  });
  if (!summary.min) return summary;

  const auto finite = static_cast<double>(summary.count - summary.nan_count - summary.inf_count);
  const double mean = sum / finite;
  // Halved, so that the widest range of doubles does not overflow.
  const double half_range = *summary.max / 2 - *summary.min / 2;
  double squares = 0;
  summary.histogram.resize(half_range > 0 ? histogram_bins : 1);
  for_each_value(tensor, [&](double value) {
    if (!std::isfinite(value)) return;
    squares += (value - mean) * (value - mean);
    const double share = half_range > 0 ? (value / 2 - *summary.min / 2) / half_range : 0;
    ++summary.histogram[std::min(static_cast<std::size_t>(share * histogram_bins),
                                 histogram_bins - 1)];
  });
  summary.mean = mean;
  summary.deviation = std::sqrt(squares / finite);
  return summary;
}

std::vector<Tensor> read_source(const TensorRequest& request, Notes& notes) {
  const TensorInfo wanted{.name = "tensor",
                          .dtype = request.wanted.dtype.value_or(DType::float32),
                          .shape = request.wanted.shape.value_or(Shape{}),
                          .ranked = request.wanted.shape.has_value()};
  if (const auto generator = parse_generator(request.source)) {
    if (!wanted.ranked)
      fail("{} needs a shape. Add one, such as --shape 1x3x224x224.", request.source);
    const Generated generated = generate(*generator, wanted, request.seed, 0);
    notes.push_back(generated.description);
    return {convert(generated.tensor, wanted).tensor};
  }
  const fs::path path = find_dumped_case(request.source);
  if (is_folder(path)) {
    if (!is_bundle(path)) fail("{}: this folder is no dump. Name a file in it.", request.source);
    std::vector<Tensor> tensors = read_bundle(path, Side::input, {}).tensors;
    for (const Tensor& output : read_bundle(path, Side::output, {}).tensors)
      tensors.push_back(output);
    return tensors;
  }
  if (known_kind(path) == FileKind::image && wanted.ranked) {
    return {read_picture(path, wanted, request.image, notes)};
  }
  if (states_type(path)) return read_typed(path);
  TensorInfo stored = wanted;
  stored.dtype = request.raw_dtype.value_or(wanted.dtype);
  return {read_tensor(path, stored, notes)};
}

Tensor as_wanted(Tensor tensor, const TensorRequest& request, Notes& notes) {
  const auto& [dtype, shape] = request.wanted;
  tensor.info.ranked = true;
  if (shape && tensor.info.shape != *shape) {
    if (element_count(*shape) != value_count(tensor)) {
      fail("{}: it holds {} values, but --shape {} needs {}. Nothing is padded or cut.",
           request.source, value_count(tensor), shape_text(*shape), element_count(*shape));
    }
    const auto arranged = arrange(tensor, {.shape = *shape});
    if (arranged) notes.insert(notes.end(), arranged->steps.begin(), arranged->steps.end());
    if (arranged) tensor = arranged->tensor;
    if (!arranged) notes.emplace_back("reshaped, with the values in the same order");
    tensor.info.shape = *shape;
  }
  if (!dtype || tensor.info.dtype == *dtype) return tensor;
  const Converted converted = convert(tensor, {.dtype = *dtype});
  notes.insert(notes.end(), converted.steps.begin(), converted.steps.end());
  return converted.tensor;
}

}  // namespace

Result make_tensor(const TensorRequest& request) {
  Result result;
  const std::vector<Tensor> tensors = read_source(request, result.notes);
  if (request.destination && tensors.size() != 1) {
    fail("{}: it holds {} tensors, and {} takes one. Name a file with one tensor.", request.source,
         tensors.size(), *request.destination);
  }
  for (const Tensor& source : tensors) {
    const Tensor tensor = as_wanted(source, request, result.notes);
    if (request.destination) write_tensor(*request.destination, tensor);
    result.tensors.push_back(
        summary_of(tensor, request.destination.value_or(request.source), request.offset));
  }
  return result;
}

}  // namespace nngauge
