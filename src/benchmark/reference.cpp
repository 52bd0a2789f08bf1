#include "benchmark/reference.h"

#include <algorithm>
#include <limits>

#include "base/codes.h"
#include "measure/executor.h"
#include "models/case.h"
#include "models/roles.h"
#include "os/other_core.h"

namespace nngauge {
namespace {

// The relative L2 between two inferences, for each output that differs by more than `least`.
Randomness randomness_between(const std::vector<Tensor>& first, const std::vector<Tensor>& second,
                              double least) {
  Randomness found;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    if (first[i].info == second[i].info && first[i].data.text() == second[i].data.text()) continue;
    Notes unused;
    const Judging quick{.parts = false, .plots = false, .suspects = false};
    const double size = judge_output(first[i], second[i], quick, unused)
                            .rel_l2.value_or(std::numeric_limits<double>::infinity());
    if (size > least) found[first[i].info.name] = size;
  }
  return found;
}

}  // namespace

Probed probe_reference(const Model& model, Inputs& inputs, FeedKey key,
                       const Conditions& conditions, const Control& control) {
  constexpr double rounding = 2e-7;
  const Feed feed = inputs.feed(model, key);
  std::vector<std::vector<Tensor>> feeds{feed.tensors};
  const bool random = has_random_operators(model.info);
  if (random) {
    feeds.push_back(feed.tensors);
  } else if (feed.has_noise && !feed.has_file) {
    auto other = inputs.with_other_seed().feed(model, key).tensors;
    if (!randomness_between(feed.tensors, other, 0).empty()) feeds.push_back(std::move(other));
  }
  const auto sequence = run_samples(
      settings_for(model), {0, 1, feeds.size()}, [&](std::size_t i) { return feeds[i]; },
      conditions, control);
  Probed probed{sequence->next()};
  if (feeds.size() == 1) return probed;
  try {
    Randomness changes = randomness_between(probed.outputs, sequence->next(), rounding);
    if (random) {
      probed.randomness = std::move(changes);
    } else if (changes.empty()) {
      probed.doubt = Code::outputs_ignore_inputs;
    }
  } catch (const UserError&) {
    return probed;  // Other values stop it, so it does depend on them.
  }
  return probed;
}

Reference::Reference(Inputs& inputs, const Model* model, const Conditions& conditions,
                     Control control, Stride later)
    : inputs_(inputs),
      model_(model),
      conditions_(model != nullptr ? conditions_for_reference(*model, conditions) : conditions),
      control_(std::move(control)),
      later_(later) {}

void Reference::start(std::size_t shape_set) {
  auto probe = [this, shape_set, inputs = inputs_]() mutable {
    model_->require_readable();
    return probe_reference(*model_, inputs, {shape_set}, conditions_, for_threads(control_));
  };
  by_shape_set_[shape_set].started = os::start_on_other_core(std::move(probe));
}

void Reference::advance(Outputs& outputs, FeedKey key) {
  model_->require_readable();
  // The first sample is needed before the timing, during which this model must not stay loaded.
  if (key.sample == 0) {
    outputs.probed = outputs.started.valid()
                         ? outputs.started.get()
                         : probe_reference(*model_, inputs_, key, conditions_, control_);
    return;
  }
  if (!outputs.later) {
    const auto feed = [this, key](std::size_t sample) {
      return inputs_.feed(*model_, {key.shape_set, sample}).tensors;
    };
    outputs.later = run_samples(settings_for(*model_), {key.sample, later_.step, later_.end}, feed,
                                conditions_, control_);
  }
  outputs.probed.outputs = outputs.later->next();
}

const Probed& Reference::require(FeedKey key) {
  Outputs& outputs = by_shape_set_[key.shape_set];
  if (model_ != nullptr && outputs.sample != key.sample && !outputs.failure) {
    try {
      advance(outputs, key);
    } catch (const UserError& error) {
      outputs.failure = error.message();
    }
    outputs.sample = key.sample;
  }
  if (outputs.failure)
    fail(Code::reference_failed, {{"reference", model_->path}, {"cause", *outputs.failure}});
  return outputs.probed;
}

Expected Reference::expected(const Model& model, const std::vector<Tensor>& outputs, FeedKey key) {
  if (model_ != nullptr) return {require(key).outputs};
  return inputs_.has_expected() ? inputs_.expected(model, infos_of(outputs), key.sample)
                                : Expected();
}

std::unique_ptr<Sequence> run_samples(LoadSettings settings, Stride samples,
                                      std::function<std::vector<Tensor>(std::size_t)> feed,
                                      const Conditions& conditions, const Control& control) {
  const auto inputs = [samples, feed = std::move(feed)](std::size_t i) {
    return feed(samples.first + i * samples.step);
  };
  return executor_of(conditions.site)
      .start_sequence({std::move(settings), samples.count(), inputs, conditions}, control);
}

}  // namespace nngauge
