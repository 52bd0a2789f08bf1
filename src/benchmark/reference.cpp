#include "benchmark/reference.h"

#include "base/codes.h"
#include "measure/executor.h"
#include "models/case.h"

namespace nngauge {

Reference::Reference(Inputs& inputs, const Model* model, const Conditions& conditions,
                     Control control)
    : inputs_(inputs),
      model_(model),
      conditions_(model != nullptr ? conditions_for_reference(*model, conditions) : conditions),
      control_(std::move(control)) {}

void Reference::advance(Outputs& outputs, FeedKey key) {
  model_->require_readable();
  // The first sample is needed before the timing, during which this model must not stay loaded.
  if (key.sample == 0) {
    const FedCase fed{settings_for(*model_), inputs_.feed(*model_, key).tensors};
    outputs.tensors = run_once(fed, conditions_, control_).first_outputs;
    return;
  }
  if (!outputs.later) {
    outputs.later = run_samples(*model_, settings_for(*model_), key, inputs_.sample_count(),
                                inputs_, conditions_, control_);
  }
  outputs.tensors = outputs.later->next();
}

void Reference::require(FeedKey key) {
  if (model_ == nullptr) return;
  Outputs& outputs = by_shape_set_[key.shape_set];
  if (outputs.sample != key.sample && !outputs.failure) {
    try {
      advance(outputs, key);
    } catch (const UserError& error) {
      outputs.failure = error.message();
    }
    outputs.sample = key.sample;
  }
  if (outputs.failure)
    fail(Code::reference_failed, {{"reference", model_->path}, {"cause", *outputs.failure}});
}

std::optional<Accuracy> Reference::check(const Model& model, const std::vector<Tensor>& outputs,
                                         FeedKey key, Judging judging, Notes& notes) {
  if (model_ != nullptr) {
    require(key);
    // A reference that is itself rounded is that far from every right result.
    judging.row = loosest({judging.row, row_for_file(model_->info)});
    return judge(by_shape_set_.at(key.shape_set).tensors, outputs, judging);
  }
  if (!inputs_.has_expected()) return std::nullopt;
  const Expected expected = inputs_.expected(model, infos_of(outputs), key.sample);
  add_all(notes, expected.notes);
  if (expected.tensors.empty()) return std::nullopt;
  judging.partial = expected.partial;
  return judge(expected.tensors, outputs, judging);
}

std::unique_ptr<Sequence> run_samples(const Model& model, LoadSettings settings, FeedKey first,
                                      std::size_t end, Inputs& inputs, const Conditions& conditions,
                                      const Control& control) {
  const auto feed = [&inputs, &model, first](std::size_t i) {
    return inputs.feed(model, {first.shape_set, first.sample + i}).tensors;
  };
  return executor_of(conditions.site)
      .start_sequence({std::move(settings), end - first.sample, feed, conditions}, control);
}

}  // namespace nngauge
