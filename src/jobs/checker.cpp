#include "jobs/checker.h"

#include "base/text.h"

namespace nngauge {

Checker::Checker(Feeds& feeds, const Model* reference, const Isolation& isolation, Control control)
    : feeds_(feeds), reference_(reference), isolation_(isolation), control_(std::move(control)) {}

void Checker::require_reference(FeedKey key) {
  if (reference_ == nullptr) return;
  if (known_ != key) {
    known_.reset();
    failure_.reset();
    try {
      reference_->require_readable();
      if (!predictor_)
        predictor_.emplace(settings_for(*reference_), as_reference(*reference_, isolation_),
                           control_);
      outputs_ = predictor_->predict(feeds_.of(*reference_, key).tensors);
    } catch (const UserError& error) {
      failure_ = error.what();
    }
    known_ = key;
  }
  if (failure_) fail("the reference {} did not run: {}", reference_->path, *failure_);
}

std::optional<Accuracy> Checker::check(const Model& model, const std::vector<Tensor>& outputs,
                                       FeedKey key, Judging judging, Notes& notes) {
  if (reference_ != nullptr) {
    require_reference(key);
    // A reference that is itself rounded is that far from every right result.
    judging.precision = coarsest_precision(reference_->info, judging.precision);
    return judge(outputs_, outputs, judging);
  }
  if (!feeds_.dataset().has_expected()) return std::nullopt;
  const Expected expected = feeds_.dataset().expected(model.path, infos_of(outputs), key.sample);
  for (const std::string& note : expected.notes) add_once(notes, note);
  if (expected.tensors.empty()) return std::nullopt;
  judging.partial = expected.partial;
  return judge(expected.tensors, outputs, judging);
}

}  // namespace nngauge
