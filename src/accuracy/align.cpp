#include "accuracy/align.h"

#include <fmt/core.h>

#include "tensor/arrange.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

Tensor with_stated_shape(Tensor tensor) {
  if (!tensor.info.ranked) tensor.info.shape = {static_cast<std::int64_t>(value_count(tensor))};
  tensor.info.ranked = true;
  return tensor;
}

void add_steps(Aligned& aligned, std::string_view side, const Tensor& tensor,
               const std::vector<std::string>& steps) {
  for (const std::string& step : steps) {
    aligned.steps.push_back(fmt::format("{} '{}': {}", side, tensor.info.name, step));
  }
}

// Values are dequantised as they are read, so this only says so. A file of the stored integers
// does not state their quantisation, and takes the other side's.
void adopt_quantisation(Aligned& aligned, std::string_view side, Tensor& tensor,
                        const TensorInfo& other) {
  if (tensor.info.quantisation) {
    add_steps(aligned, side, tensor, {"dequantised from " + type_text(tensor.info)});
  } else if (other.quantisation && other.dtype == tensor.info.dtype) {
    const Converted converted = convert(tensor, other);
    tensor = converted.tensor;
    add_steps(aligned, side, tensor, converted.steps);
  }
}

}  // namespace

std::optional<Aligned> align(const Tensor& reference, const Tensor& output) {
  Aligned aligned{with_stated_shape(reference), with_stated_shape(output)};
  const bool flat = !reference.info.ranked ||
                    (reference.info.shape.size() == 1 && aligned.output.info.shape.size() > 1);
  Tensor& moved = flat ? aligned.reference : aligned.output;
  const auto arranged = arrange(moved, flat ? aligned.output.info : aligned.reference.info);
  if (!arranged) return std::nullopt;
  moved = arranged->tensor;
  add_steps(aligned, flat ? "reference" : "output", moved, arranged->steps);

  const TensorInfo reference_info = aligned.reference.info;
  adopt_quantisation(aligned, "reference", aligned.reference, aligned.output.info);
  adopt_quantisation(aligned, "output", aligned.output, reference_info);
  return aligned;
}

}  // namespace nngauge
