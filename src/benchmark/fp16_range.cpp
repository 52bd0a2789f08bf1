#include "benchmark/fp16_range.h"

#include "accuracy/limits.h"
#include "accuracy/magnitude.h"
#include "base/codes.h"
#include "measure/plan.h"
#include "result/divergence.h"

namespace nngauge {

std::optional<Message> Fp16Range::first_beyond(const Model& model, FeedKey key) {
  const Control quiet{.cancelled = control_.cancelled};
  const FedCase fed{settings_for(model), inputs_.feed(model, key).tensors, NNG_OBSERVE_TENSORS};
  const Measurement shown = run_once(fed, conditions_, quiet);
  for (const InnerTensor& inner : shown.rounds.front().closing.inner_tensors) {
    if (!is_float(inner.tensor.info.dtype)) continue;
    const double largest = largest_magnitude(inner.tensor);
    if (largest <= fp16_max) continue;
    const LayerName layer{inner.tensor.info.name, inner.operator_name, inner.operator_type};
    return Message(Code::first_beyond_fp16, {{"layer", layer_text(layer)},
                                             {"model", model.path},
                                             {"largest", fmt::format("{:.3g}", largest)}});
  }
  return std::nullopt;
}

void Fp16Range::explain(const Case& one, CaseResult& result) {
  const bool failed = result.precision == Precision::fp16 && result.status == Status::inaccurate;
  if (!failed && !fp16_did_nothing(result.precision, result.effective.arithmetic())) return;
  const Model& model = reference_ != nullptr ? *reference_ : *one.model;
  const auto [found, is_new] = known_.try_emplace({&model, one.shape_set});
  try {
    if (is_new) found->second = first_beyond(model, {one.shape_set});
  } catch (const UserError&) {
    return;  // It shows no layers here, and the verdict stands without this.
  } catch (const Cancelled&) {
    return;
  }
  if (found->second) result.notes.emplace_back(*found->second);
}

}  // namespace nngauge
