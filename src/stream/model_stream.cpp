#include "stream/model_stream.h"

#include <algorithm>

#include "inputs/fit.h"
#include "measure/executor.h"
#include "models/case.h"
#include "tensor/stack.h"

namespace nngauge {
namespace {

// Enough that a request costs little beside its steps, and few enough to stay in the cache.
std::size_t steps_per_block(const Ends& ends, const StreamPlan& plan) {
  constexpr std::size_t block_bytes = std::size_t{1} << 20;
  constexpr std::size_t most = 1024;
  std::size_t bytes = 1;
  for (const std::size_t input : plan.stepped) bytes += byte_size(ends.inputs[input]);
  for (const TensorInfo& output : ends.outputs) bytes += byte_size(output);
  return std::clamp<std::size_t>(block_bytes / bytes, 1, most);
}

std::vector<StepReader> readers_of(const Feed& feed, StepSource SteppedInput::* form) {
  std::vector<StepReader> readers;
  readers.reserve(feed.stream.stepped.size());
  for (const SteppedInput& stepped : feed.stream.stepped) readers.push_back((stepped.*form)());
  return readers;
}

std::vector<Tensor> next_block(const Feed& feed, const std::vector<StepReader>& readers,
                               std::size_t steps) {
  Block block{std::vector<double>(steps)};
  for (std::size_t i = 0; i < readers.size(); ++i)
    block.tensors.push_back(
        stack_of(feed.tensors[feed.stream.stepped[i].input], readers[i], steps));
  return pack(std::move(block));
}

}  // namespace

void Streamer::learn_ends(const Feed& feed, const Control& control) {
  ends.states = feed.stream.states;
  if (!ends.outputs.empty() && ends.inputs == infos_of(feed.tensors)) return;
  ends.inputs = infos_of(feed.tensors);
  ends.outputs = infos_of(run_once({load, feed.tensors}, conditions, control).first_outputs);
}

Streamer reference_streamer(const Model& reference, const Conditions& conditions) {
  return {&reference, settings_for(reference), conditions_for_reference(reference, conditions)};
}

ModelStream::ModelStream(const Streamer& streamer, const Feed& feed, const Ends& leader,
                         const InputSettings& settings, const Control& control, Notes& notes)
    : plan_{.steps = feed.stream.steps,
            .carries =
                plan_carries(streamer.ends, leader, settings.stream.carries, settings.map, notes)},
      width_(streamer.ends.outputs.size()) {
  for (const SteppedInput& stepped : feed.stream.stepped) plan_.stepped.push_back(stepped.input);
  const std::size_t length = steps_per_block(streamer.ends, plan_);
  const auto inputs = [feed, length,
                       readers = readers_of(feed, &SteppedInput::tensor)](std::size_t index) {
    if (index == 0) return feed.tensors;
    return next_block(feed, readers, std::min(length, feed.stream.steps - (index - 1) * length));
  };
  LoadSettings load = streamer.load;
  // Its variables then go from step to step, as they do in an app.
  if (streamer.model->has_signatures()) load.options.try_emplace("variables", "keep");
  const std::size_t blocks = (plan_.steps + length - 1) / length;
  sequence_ = executor_of(streamer.conditions.site)
                  .start_sequence({load, 1 + blocks, inputs, streamer.conditions, plan_}, control);
}

StepOutcome ModelStream::next() {
  if (!std::exchange(is_loaded_, true)) sequence_->next();
  if (blocks_.empty()) {
    for (Block& block : unpack(sequence_->next(), width_)) blocks_.push_back(std::move(block));
  }
  const Block& block = blocks_.at(0);
  StepOutcome outcome{.ms = block.ms[taken_]};
  outcome.outputs.reserve(width_);
  for (const Tensor& stack : block.tensors) outcome.outputs.push_back(step_of(stack, taken_));
  if (++taken_ == block.ms.size()) {
    blocks_.pop_front();
    taken_ = 0;
  }
  return outcome;
}

std::vector<Feed> feeds_at(const std::vector<std::size_t>& steps, const Model& reference,
                           Inputs& inputs, FeedKey key, const Conditions& conditions,
                           const Control& control) {
  const Feed first = inputs.feed(reference, key);
  if (steps.back() >= first.stream.steps) {
    fail("there is no step {}: the stream has {}, which count from 0.", steps.back(),
         first.stream.steps);
  }
  Streamer streamer = reference_streamer(reference, conditions);
  streamer.learn_ends(first, control);
  Feed feed = first;
  feed.stream = {};
  feed.has_file = true;
  ModelStream stream(streamer, first, streamer.ends, inputs.settings(), control, feed.notes);
  const auto tensors = readers_of(first, &SteppedInput::tensor);
  const auto values = readers_of(first, &SteppedInput::value);
  std::vector<Feed> feeds;
  for (std::size_t step = 0;; ++step) {
    control.go_on();
    for (std::size_t i = 0; i < tensors.size(); ++i) {
      feed.tensors[first.stream.stepped[i].input].data = tensors[i]();
      feed.values[first.stream.stepped[i].input].data = values[i]();
    }
    if (step == steps[feeds.size()]) {
      feeds.emplace_back(feed).sha256 =
          std::async(std::launch::deferred, [all = feed.values] { return hash_values(all); });
      if (feeds.size() == steps.size()) return feeds;
    }
    const std::vector<Tensor> outputs = stream.next().outputs;
    for (const Carry& carry : stream.plan().carries) {
      Tensor& state = feed.tensors[carry.input];
      state.data = fed_back(outputs[carry.output], carry, state);
      feed.values[carry.input] = state;
    }
  }
}

std::vector<Feed> feeds_to_calibrate(std::size_t most, const Model& reference, Inputs& inputs,
                                     const Conditions& conditions, const Control& control) {
  const std::size_t all = inputs.sample_count();
  const std::size_t samples = std::min((all + 1) / 2, most);
  std::vector<Feed> feeds;
  for (std::size_t i = 0; i < samples; ++i) {
    const FeedKey key{.sample = i * all / samples};
    const std::size_t length = inputs.feed(reference, key).stream.steps;
    std::vector<std::size_t> steps(std::min((length + 1) / 2, most / samples));
    for (std::size_t j = 0; j < steps.size(); ++j)
      steps[j] = (2 * j + 1) * length / (2 * steps.size());
    for (Feed& feed : feeds_at(steps, reference, inputs, key, conditions, control))
      feeds.push_back(std::move(feed));
  }
  return feeds;
}

}  // namespace nngauge
