// What is right: the outputs of the reference model, or the expected tensors.
#pragma once

#include <map>

#include "accuracy/judge.h"
#include "inputs/inputs.h"
#include "measure/sequence.h"

namespace nngauge {

class Reference {
 public:
  // `model` may be null; it and `inputs` must outlive this.
  Reference(Inputs& inputs, const Model* model, const Conditions& conditions, Control control);

  // Throws a UserError, which names the reference, if that cannot give outputs for these inputs.
  // After the first sample, ask for them in order.
  void require(FeedKey key);

  // Empty where nothing says what is right for this model. Adds to `notes` what files were read.
  std::optional<Accuracy> check(const Model& model, const std::vector<Tensor>& outputs, FeedKey key,
                                Judging judging, Notes& notes);

  // Frees the memory of the model and of its outputs.
  void unload() { by_shape_set_.clear(); }

 private:
  struct Outputs {
    std::optional<std::size_t> sample;  // Whose they are.
    std::vector<Tensor> tensors;
    std::optional<Message> failure;
    std::unique_ptr<Sequence> later;  // Gives those of the samples after it.
  };

  void advance(Outputs& outputs, FeedKey key);

  Inputs& inputs_;
  const Model* model_;
  Conditions conditions_;
  Control control_;
  std::map<std::size_t, Outputs> by_shape_set_;
};

// The model's outputs for the samples from `first` up to `end`.
std::unique_ptr<Sequence> run_samples(const Model& model, LoadSettings settings, FeedKey first,
                                      std::size_t end, Inputs& inputs, const Conditions& conditions,
                                      const Control& control);

}  // namespace nngauge
