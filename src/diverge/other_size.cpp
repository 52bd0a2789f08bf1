#include "diverge/other_size.h"

#include "base/text.h"
#include "diverge/likeness.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

// Of the operators that work out a size, in words that all runtimes share. Empty for the others.
std::string_view family_of(const TracedTensor& traced) {
  switch (traced.kind) {
    case OperatorKind::convolution:
    case OperatorKind::depthwise_convolution:
    case OperatorKind::transposed_convolution: return "convolution";
    case OperatorKind::pooling: return "pool";
    case OperatorKind::resize: return "resize";
    case OperatorKind::data_movement: break;
    default: return {};
  }
  const std::string type = lower_case(traced.operator_type);
  for (const std::string_view family : {"pad", "slice", "concat", "tile"}) {
    if (type.find(family) != std::string::npos) return family;
  }
  return type == "crop" ? "slice" : "";
}

}  // namespace

bool is_layer_with_other_size(const TracedTensor& own, const TracedTensor& layer) {
  const TensorInfo& ours = own.tensor.info;
  const TensorInfo& theirs = layer.tensor.info;
  if (same_sizes(ours.shape, theirs.shape)) return false;
  if (value_count(own.tensor) == value_count(layer.tensor) && is_reshaped(ours.shape, theirs.shape))
    return false;
  // pnnx numbers its tensors, as some exporters do, so a number alone names nothing.
  const bool is_named =
      ours.name == theirs.name && ours.name.find_first_not_of("0123456789") != std::string::npos;
  return is_named || (!family_of(layer).empty() && family_of(layer) == family_of(own));
}

}  // namespace nngauge
