// One model on its way through a stream: one load, and its own state.
#pragma once

#include <deque>

#include "inputs/inputs.h"
#include "measure/sequence.h"
#include "stream/state.h"

namespace nngauge {

// What a model needs to run streams.
struct Streamer {
  const Model* model = nullptr;
  LoadSettings load;
  Conditions conditions;
  Ends ends;  // Empty if it has not run yet.

  // Runs one inference, unless `ends` are those of inputs like these already.
  void learn_ends(const Feed& feed, const Control& control);
};

// With the settings and at the site that a reference has.
Streamer reference_streamer(const Model& reference, const Conditions& conditions);

struct StepOutcome {
  std::vector<Tensor> outputs;
  double ms = 0;
};

class ModelStream {
 public:
  // See plan_carries for `leader`. Nothing runs yet.
  ModelStream(const Streamer& streamer, const Feed& feed, const Ends& leader,
              const InputSettings& settings, const Control& control, Notes& notes);

  [[nodiscard]] const StreamPlan& plan() const { return plan_; }
  // Of the next step. A UserError ends the stream.
  StepOutcome next();

 private:
  StreamPlan plan_;
  std::size_t width_;
  std::unique_ptr<Sequence> sequence_;
  bool is_loaded_ = false;
  std::deque<Block> blocks_;
  std::size_t taken_ = 0;  // Of the first block's steps.
};

// What the reference is fed at these steps, which rise, with the state that it has reached by then.
std::vector<Feed> feeds_at(const std::vector<std::size_t>& steps, const Model& reference,
                           Inputs& inputs, FeedKey key, const Conditions& conditions,
                           const Control& control);

// At most so many of those feeds, spread over the steps of every second sample.
std::vector<Feed> feeds_to_calibrate(std::size_t most, const Model& reference, Inputs& inputs,
                                     const Conditions& conditions, const Control& control);

}  // namespace nngauge
