// What is right: the outputs of the reference model, or the expected tensors.
#pragma once

#include <future>
#include <map>

#include "accuracy/judge.h"
#include "benchmark/lanes.h"
#include "inputs/inputs.h"
#include "measure/sequence.h"

namespace nngauge {

// What a reference model gives for one input, and how much that can prove.
struct Probed {
  std::vector<Tensor> outputs;
  Randomness randomness;
  std::optional<Message> doubt;
};

// A model with random operators runs a second time on the input, and one whose inputs are all
// generated runs on other noise too. It is not loaded any more afterwards.
Probed probe_reference(const Model& model, Inputs& inputs, FeedKey key,
                       const Conditions& conditions, const Control& control);

class Reference {
 public:
  // `model` may be null; it and `inputs` must outlive this. `later` are the samples after the first
  // that will be asked for, in order.
  Reference(Inputs& inputs, const Model* model, const Conditions& conditions, Control control,
            Stride later = {});

  // Has the model run on the first sample while the caller goes on. `require` waits for that.
  void start(std::size_t shape_set);

  // Throws a UserError, which names the reference, if that cannot give outputs for these inputs.
  // The randomness and the doubt come with the first sample.
  const Probed& require(FeedKey key);

  // Has no tensor where nothing says what is right for this model.
  Expected expected(const Model& model, const std::vector<Tensor>& outputs, FeedKey key);

  // Frees the memory of the model and of its outputs.
  void unload() { by_shape_set_.clear(); }

 private:
  struct Outputs {
    std::optional<std::size_t> sample;  // Whose they are.
    Probed probed;
    std::future<Probed> started;
    std::optional<Message> failure;
    std::unique_ptr<Sequence> later;  // Gives those of the samples after it.
  };

  void advance(Outputs& outputs, FeedKey key);

  Inputs& inputs_;
  const Model* model_;
  Conditions conditions_;
  Control control_;
  Stride later_;
  std::map<std::size_t, Outputs> by_shape_set_;
};

// A model's outputs for these samples. `feed` gives its inputs for one.
std::unique_ptr<Sequence> run_samples(LoadSettings settings, Stride samples,
                                      std::function<std::vector<Tensor>(std::size_t)> feed,
                                      const Conditions& conditions, const Control& control);

}  // namespace nngauge
