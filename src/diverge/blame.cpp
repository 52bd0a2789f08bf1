#include "diverge/blame.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "accuracy/magnitude.h"
#include "accuracy/scan.h"

namespace nngauge {
namespace {

// By row: the relative L2 that rounding alone gives one layer.
constexpr std::array rounding{1e-5, 1e-3, 2e-2};
// How many times the inherited error makes a jump: beyond the limits, and well within them.
constexpr double jump_beyond = 4;
constexpr double jump_within = 8;
// More than approximations of functions give.
constexpr double large_error = 3e-3;
// Through how many differing layers the error may go before it vanishes, and be no fault.
constexpr int max_detour = 3;

// What is left of an error that is gone. Adding large values would shrink the first alone.
struct Vanished {
  double rel_l2 = 0;
  double rmse = 0;
};

LayerName layer_name(const TracedTensor& traced) {
  return {traced.tensor.info.name, traced.operator_name, traced.operator_type};
}

class LayerErrors {
 public:
  LayerErrors(const Trace& reference, const Trace& own, const Counterparts& counterparts,
              const Judging& judging, bool sources_known)
      : reference_(reference),
        own_(own),
        counterparts_(counterparts),
        judging_(judging),
        sources_known_(sources_known),
        floor_(rounding.at(static_cast<std::size_t>(judging.row))),
        notable_(std::max(1e-3, limits_for(judging.row, judging.limits).rel_l2 / 4)),
        readers_(readers_of(reference)),
        facts_(reference.size()) {
    judging_.plots = false;
  }

  Divergence find(const Control& control) && {
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      control.go_on();
      measure(i);
    }
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      inherit(i);
      if (counterparts_[i]) result_.layers[i].state = state_of(i);
    }
    if (const auto seen = first_wrong()) result_.first = culprit_at(origin_of(*seen));
    if (!result_.first_non_finite) find_unmatched_nan();
    return std::move(result_);
  }

 private:
  struct Facts {
    OutputAccuracy accuracy;
    double error = 0;  // Infinite where it has no measure.
    double inherited = 0;
    std::optional<std::size_t> inherited_from;
  };

  void measure(std::size_t i) {
    const Tensor& tensor = reference_[i].tensor;
    Layer& layer = result_.layers.emplace_back(Layer{layer_name(reference_[i]), tensor.info.shape});
    const Scan alone = scan(tensor, tensor);
    layer.largest = alone.sums.max_abs_reference * alone.unit;
    if (is_float(tensor.info.dtype) && layer.largest > fp16_max) {
      result_.beyond_fp16.push_back(layer_name(reference_[i]));
    }
    const auto& counterpart = counterparts_[i];
    if (!counterpart) return;

    Notes unused;
    judging_.parts = reference_[i].is_output;
    const OutputAccuracy& accuracy = facts_[i].accuracy =
        judge_output(tensor, counterpart->tensor, judging_, unused);
    const bool passed = accuracy.verdict != Verdict::fail;
    facts_[i].error = accuracy.rel_l2.value_or(passed ? 0 : HUGE_VAL);
    layer.counterpart = layer_name(own_[counterpart->index]);
    layer.matched_by = counterpart->matched_by;
    layer.rel_l2 = passed ? facts_[i].error : accuracy.rel_l2;
    layer.cosine = accuracy.cosine;
    layer.max_abs = accuracy.max_abs;
    layer.worst_channel = accuracy.worst_channel;
    layer.non_finite = accuracy.nan_count + accuracy.inf_count;
    if (!result_.first_non_finite && layer.non_finite > alone.non_finite.places) {
      result_.first_non_finite = layer_name(reference_[i]);
    }
  }

  // Its error says something about what reads it.
  [[nodiscard]] bool counts(std::size_t i) const {
    return counterparts_[i] && result_.layers[i].state != LayerState::recovers;
  }

  void inherit(std::size_t i) {
    Facts& facts = facts_[i];
    const auto take = [&](double error, std::optional<std::size_t> from) {
      if (error <= facts.inherited) return;
      facts.inherited = error;
      facts.inherited_from = from;
    };
    const std::vector<std::size_t> previous(i > 0 ? 1 : 0, i - 1);
    for (const std::size_t source : sources_known_ ? reference_[i].sources : previous) {
      if (counts(source)) take(facts_[source].error, source);
      // Huge values, such as an attention mask, hide an error that the next layer brings out again.
      const bool diluted = facts_[source].error < facts_[source].inherited / 10;
      if (!counts(source) || !sources_known_ || diluted) {
        take(facts_[source].inherited, facts_[source].inherited_from);
      }
    }
    if (counterparts_[i] && std::isfinite(facts.inherited)) {
      result_.layers[i].inherited = facts.inherited;
    }
  }

  [[nodiscard]] bool fails(std::size_t i) const {
    return facts_[i].accuracy.verdict == Verdict::fail;
  }

  [[nodiscard]] double jump(std::size_t i) const {
    if (std::isinf(facts_[i].inherited)) return 0;
    return facts_[i].error / std::max(facts_[i].inherited, floor_);
  }

  [[nodiscard]] LayerState state_of(std::size_t i) const {
    if (!fails(i) && facts_[i].error < notable_) return LayerState::agrees;
    const double noise = std::max(4 * facts_[i].inherited, floor_);
    const Vanished vanished{std::min(noise, facts_[i].error / 20),
                            facts_[i].accuracy.rmse.value_or(HUGE_VAL) / 20};
    if (recovers(i, vanished, max_detour)) return LayerState::recovers;
    if (jump(i) >= (fails(i) ? jump_beyond : jump_within)) return LayerState::jumps;
    return fails(i) ? LayerState::inherits : LayerState::agrees;
  }

  // A converter may move a scale or a bias to the next layer. An error that only fades is a fault.
  [[nodiscard]] bool recovers(std::size_t i, Vanished vanished, int detour) const {
    if (!sources_known_ || reference_[i].is_output || readers_[i].empty() || detour == 0)
      return false;
    const auto after =
        nearest(i, readers_, [&](std::size_t j) { return counterparts_[j].has_value(); });
    return std::all_of(after.begin(), after.end(), [&](std::size_t j) {
      // A saturated softmax hides any error, which another input would show.
      if (reference_[j].is_output && reference_[j].role == Role::softmax) return false;
      const bool gone = !fails(j) && facts_[j].error <= vanished.rel_l2 &&
                        facts_[j].accuracy.rmse.value_or(0) <= vanished.rmse;
      return gone || recovers(j, vanished, detour - 1);
    });
  }

  // A small error, such as that of an approximated GELU, must not hide a large one further on. It
  // is a fault only if there is no large one and it spoils an output.
  [[nodiscard]] std::optional<std::size_t> first_wrong() const {
    std::optional<std::size_t> first_small;
    bool spoils_output = false;
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      const LayerState state = result_.layers[i].state;
      if (state != LayerState::jumps && state != LayerState::inherits) continue;
      if (state == LayerState::jumps && facts_[i].error >= large_error) return i;
      if (!first_small) first_small = i;
      spoils_output = spoils_output || (reference_[i].is_output && fails(i));
    }
    return spoils_output ? first_small : std::nullopt;
  }

  // Along the way that its inherited error came; `seen` itself if none is larger than `least`.
  [[nodiscard]] std::size_t largest_jump_before(std::size_t seen, double least) const {
    std::size_t best = seen;
    for (auto i = facts_[seen].inherited_from; i; i = facts_[*i].inherited_from) {
      if (jump(*i) <= least) continue;
      best = *i;
      least = jump(*i);
    }
    return best;
  }

  // A modest jump may only be a layer that amplifies what it is given.
  [[nodiscard]] std::size_t origin_of(std::size_t seen) const {
    if (jump(seen) >= jump_within && facts_[seen].error >= large_error) return seen;
    return largest_jump_before(seen, std::max(jump(seen), jump_beyond));
  }

  // The unseen layers that lead to this one, in order.
  [[nodiscard]] std::vector<std::size_t> fused_into(std::size_t seen) const {
    std::vector<bool> leads(seen + 1);
    leads[seen] = true;
    std::vector<std::size_t> fused;
    for (std::size_t i = seen + 1; i-- > 0;) {
      if (!leads[i] || (i != seen && counterparts_[i])) continue;
      if (i != seen) fused.insert(fused.begin(), i);
      for (const std::size_t source : reference_[i].sources) leads[source] = true;
    }
    return fused;
  }

  Culprit culprit_at(std::size_t seen) {
    result_.layers[seen].state = LayerState::jumps;
    Culprit culprit{layer_name(reference_[seen]), seen};
    std::vector<std::size_t> weighted;
    for (const std::size_t i : fused_into(seen)) {
      culprit.fused.push_back(layer_name(reference_[i]));
      if (reference_[i].role == Role::weighted) weighted.push_back(i);
    }
    // A bias, a normalisation or a reshape that was folded into a layer is part of that layer.
    const OperatorKind kind = reference_[seen].kind;
    const bool is_never_folded = kind == OperatorKind::pooling || kind == OperatorKind::resize;
    const bool has_other_size =
        counterparts_[seen]->tensor.info.shape != reference_[seen].tensor.info.shape;
    if (weighted.size() == 1 && reference_[seen].role == Role::other &&
        !(is_never_folded && has_other_size)) {
      static_cast<LayerName&>(culprit) = layer_name(reference_[weighted[0]]);
    }

    const Facts& facts = facts_[seen];
    culprit.suspect = facts.accuracy.suspect;
    culprit.reason = facts.accuracy.reason;
    if (std::isinf(facts.error)) return culprit;
    culprit.reason = fmt::format("The relative L2 error {} from {:.2g} to {:.2g} here. {}",
                                 jump(seen) >= jump_beyond ? "jumps" : "goes", facts.inherited,
                                 facts.error, fails(seen) ? culprit.reason : "");
    if (!fails(seen))
      culprit.reason += "That is within the limits, but rounding does not explain it.";
    if (const std::size_t earlier = largest_jump_before(seen, jump_within); earlier != seen) {
      culprit.reason += fmt::format(" The error that it inherits began at '{}'.",
                                    reference_[earlier].tensor.info.name);
    }
    return culprit;
  }

  // Infinity alone may be a mask that the converter made.
  void find_unmatched_nan() {
    const auto has_nan = [](const TracedTensor& traced) {
      return scan(traced.tensor, traced.tensor).non_finite.nans > 0;
    };
    if (!result_.first || std::any_of(reference_.begin(), reference_.end(), has_nan)) return;
    const auto first = std::find_if(own_.begin(), own_.end(), has_nan);
    if (first != own_.end()) result_.first_non_finite = layer_name(*first);
  }

  const Trace& reference_;
  const Trace& own_;
  const Counterparts& counterparts_;
  Judging judging_;
  bool sources_known_;
  double floor_;
  double notable_;  // A smaller error is no fault, however it came about.
  std::vector<std::vector<std::size_t>> readers_;
  std::vector<Facts> facts_;
  Divergence result_;
};

}  // namespace

Divergence blame(const Trace& reference, const Trace& own, const Counterparts& counterparts,
                 const Judging& judging, bool sources_known, const Control& control) {
  return LayerErrors(reference, own, counterparts, judging, sources_known).find(control);
}

}  // namespace nngauge
