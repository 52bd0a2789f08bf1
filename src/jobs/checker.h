// Judges the cases of a run against the reference model or the expected tensors.
#pragma once

#include "accuracy/judge.h"
#include "jobs/feeds.h"
#include "jobs/predictor.h"

namespace nngauge {

class Checker {
 public:
  // `reference` may be null; it and `feeds` must outlive this.
  Checker(Feeds& feeds, const Model* reference, const Isolation& isolation, Control control);

  // Throws a UserError, which names the reference, if that cannot give outputs for these inputs.
  void require_reference(FeedKey key);

  // Empty where nothing says what is right for this model. Adds to `notes` what files were read.
  std::optional<Accuracy> check(const Model& model, const std::vector<Tensor>& outputs, FeedKey key,
                                Judging judging, Notes& notes);

  // Frees the reference's memory; it is loaded again when it is needed.
  void unload() { predictor_.reset(); }

 private:
  Feeds& feeds_;
  const Model* reference_;
  Isolation isolation_;
  Control control_;
  std::optional<Predictor> predictor_;
  std::optional<FeedKey> known_;  // What the next two are for.
  std::vector<Tensor> outputs_;
  std::optional<std::string> failure_;
};

}  // namespace nngauge
