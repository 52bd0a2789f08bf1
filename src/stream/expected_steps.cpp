#include "stream/expected_steps.h"

#include <algorithm>

#include "inputs/sound.h"
#include "tensor/convert.h"
#include "tensor/stack.h"

namespace nngauge {

ExpectedSteps::ExpectedSteps(const Inputs& inputs, const Model& model, std::size_t sample,
                             const Feed& feed, const std::vector<TensorInfo>& outputs,
                             const std::vector<Carry>& carries) {
  // A file that names no output is not meant for the state.
  const auto& expects = inputs.settings().expects;
  const bool is_unnamed =
      expects.size() == 1 && expects[0].name.empty() && !is_bundle(expects[0].text);
  std::vector<TensorInfo> stacks;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const auto is_it = [i](const Carry& carry) { return carry.output == i; };
    if (!is_unnamed || outputs.size() <= carries.size() ||
        std::none_of(carries.begin(), carries.end(), is_it)) {
      stacks.push_back(stacked(outputs[i], feed.stream.steps));
    }
  }
  const Expected expected = inputs.expected(model, stacks, sample);
  notes = expected.notes;
  partial = expected.partial;
  for (const Tensor& all : expected.tensors) {
    if (const auto sound = expected.sounds.find(all.info.name); sound != expected.sounds.end()) {
      add_sound(sound->second, step_of(all, 0).info, feed, inputs.settings().stream.rate);
    } else {
      add_array(all, feed.stream.steps);
    }
  }
}

// Its steps lie along an axis of their own, or follow each other along its first long one.
void ExpectedSteps::add_array(const Tensor& all, std::size_t steps) {
  Tensor step = all;
  Shape& shape = step.info.shape;
  const auto count = static_cast<std::int64_t>(steps);
  const auto axis = std::find_if(shape.begin(), shape.end(), [](auto size) { return size != 1; });
  if (!shape.empty() && shape[0] == count) {
    step = step_of(all, 0);
  } else if (axis != shape.end() && *axis % count == 0) {
    *axis /= count;
  } else if (steps > 1) {
    fail(
        "the expected '{}' is {}, which does not hold the stream's {} steps. Give them along its "
        "first axis. Nothing is padded or cut.",
        all.info.name, shape_text(shape), steps);
  }
  readers_.emplace_back(
      step, [data = all.data, size = all.data.size() / steps, next = std::size_t{0}]() mutable {
        return data.slice(size * next++, size);
      });
}

void ExpectedSteps::add_sound(const std::filesystem::path& path, const TensorInfo& output,
                              const Feed& feed, std::optional<int> rate) {
  const std::size_t steps = feed.stream.steps;
  const Sound sound = expected_sound(path, output, rate, steps);
  const std::size_t length = sound.wanted_frames().value();
  // The input's last samples make no step, and a file of its length has those too.
  std::size_t spare = length;
  for (const SteppedInput& stepped : feed.stream.stepped)
    spare = std::max(spare, length + value_count(feed.tensors[stepped.input]));
  if (length == 0 || sound.frames() < steps * length || sound.frames() >= steps * length + spare) {
    fail(
        "{}: it has {} samples at {} Hz, but {} steps of output '{}' give {}. Nothing is padded or "
        "cut.",
        path.string(), sound.frames(), sound.rate(), steps, output.name, steps * length);
  }
  notes.emplace_back(fmt::format("output '{}': {}", output.name, sound.steps()));
  if (const std::size_t rest = sound.frames() - steps * length) {
    notes.emplace_back(
        fmt::format("output '{}': the last {} expected samples are left out: no step gives them",
                    output.name, rest));
  }
  readers_.emplace_back(Tensor{sound.window_info()}, sound.windows(length)());
}

std::vector<Tensor> ExpectedSteps::next() {
  std::vector<Tensor> tensors;
  tensors.reserve(readers_.size());
  for (const auto& [form, read] : readers_) tensors.emplace_back(form).data = read();
  return tensors;
}

}  // namespace nngauge
