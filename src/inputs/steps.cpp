#include "inputs/steps.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "inputs/fit.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"
#include "tensor/stack.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

InputValues windows_of(const Sound& sound, const fs::path& path, const TensorInfo& wanted,
                       std::size_t hop, Feed& feed) {
  const auto length = sound.wanted_frames();
  if (!length || length == 0U) {
    fail(
        "{}: --hop cuts it into steps that are as long as input '{}', which leaves its length "
        "open. "
        "State that, such as --shape '{}=1x{}'.",
        path.string(), wanted.name, wanted.name, hop);
  }
  if (sound.frames() < *length) {
    fail("{}: it has {} samples, but one step of input '{}' takes {}. Nothing is padded.",
         path.string(), sound.frames(), wanted.name, *length);
  }
  const std::size_t steps = (sound.frames() - *length) / hop + 1;
  note_of_input(feed, wanted,
                fmt::format("{} step(s) of {} samples, {} apart", steps, *length, hop));
  if (hop > *length)
    note_of_input(feed, wanted,
                  fmt::format("{} samples between two steps are left out", hop - *length));
  if (const std::size_t rest = (sound.frames() - *length) % hop) {
    note_of_input(
        feed, wanted,
        fmt::format("the last {} samples are left out: they are only a partial step", rest));
  }
  const StepSource source = sound.windows(hop);
  return {{sound.window_info(), source()()}, source, steps};
}

// `source` with each step fitted to `wanted`, unless that left the first one as it was.
StepSource fitted(const InputValues& values, const TensorInfo& wanted, const std::string& origin,
                  const Feed& feed, std::vector<Tensor> Feed::* form) {
  if ((feed.*form).back().data.data() == values.first.data.data()) return values.source;
  return [values, wanted, origin, form]() -> StepReader {
    return [next = values.source(), info = values.first.info, wanted, origin, form] {
      Feed step;
      add_input(step, {info, next()}, wanted, origin);
      return (step.*form).back().data;
    };
  };
}

bool has_sound(const fs::path& path) {
  const Paths files = os::is_folder(path) ? list_tensors(path).files : Paths{path};
  return std::any_of(files.begin(), files.end(),
                     [](const fs::path& file) { return known_kind(file) == FileKind::sound; });
}

bool has_name(const std::vector<TensorInfo>& infos, const std::string& name) {
  return std::any_of(infos.begin(), infos.end(),
                     [&](const TensorInfo& info) { return info.name == name; });
}

}  // namespace

InputValues sound_values(const fs::path& path, const TensorInfo& wanted,
                         const StreamSettings& settings, Feed& feed) {
  const Sound sound(path, wanted, settings.rate, settings.hop.has_value());
  if (feed.rate.value_or(sound.rate()) != sound.rate()) {
    fail("{}: it is at {} Hz, and another input at {} Hz. Say which the model wants with --rate.",
         path.string(), sound.rate(), *feed.rate);
  }
  feed.rate = sound.rate();
  note_of_input(feed, wanted, sound.steps());
  if (!settings.rate)
    note_of_input(feed, wanted, "its rate is left as it is; --rate states the model's");
  if (settings.hop) return windows_of(sound, path, wanted, *settings.hop, feed);
  if (const auto length = sound.wanted_frames(); length && length != sound.frames()) {
    fail(
        "{}: it has {} samples at {} Hz, but input '{}' is {}, and takes {}. Nothing is padded or "
        "cut. Give a sound of that length, or cut it into steps with --hop.",
        path.string(), sound.frames(), sound.rate(), wanted.name, shape_text(wanted.shape),
        *length);
  }
  return {sound.whole()};
}

InputValues array_values(const Tensor& array, const TensorInfo& wanted, Feed& feed) {
  const Shape& shape = array.info.shape;
  if (!wanted.ranked || !array.info.ranked || shape.empty() || shape[0] == 0) return {array};
  if (wanted.shape.empty() && shape == Shape{1}) return {array};
  const Tensor first = step_of(array, 0);
  const bool has_steps = shape.size() == wanted.shape.size() + 1 ||
                         (shape.size() > 1 && !plan_arrangement(array.info, wanted));
  if (!has_steps || !plan_arrangement(first.info, wanted)) return {array};
  const auto steps = static_cast<std::size_t>(shape[0]);
  note_of_input(feed, wanted, fmt::format("{} is taken as {} step(s)", shape_text(shape), steps));
  const auto source = [data = array.data, size = first.data.size()]() -> StepReader {
    return
        [data, size, step = std::size_t{0}]() mutable { return data.slice(size * step++, size); };
  };
  return {first, source, steps};
}

void add_steps(Feed& feed, const InputValues& values, const TensorInfo& wanted,
               const std::string& origin) {
  if (!values.source) return;
  FeedStream& stream = feed.stream;
  if (!stream.stepped.empty() && stream.steps != values.steps) {
    fail("{}: it gives input '{}' {} steps, but input '{}' has {}. Nothing is padded or cut.",
         origin, wanted.name, values.steps, feed.tensors[stream.stepped[0].input].info.name,
         stream.steps);
  }
  stream.steps = values.steps;
  stream.stepped.push_back({feed.tensors.size() - 1,
                            fitted(values, wanted, origin, feed, &Feed::tensors),
                            fitted(values, wanted, origin, feed, &Feed::values)});
}

void finish_stream(Feed& feed, const StreamSettings& settings, const NoiseInputs& noise) {
  FeedStream& stream = feed.stream;
  if (settings.hop && feed.rate)
    stream.hop_ms = 1000 * static_cast<double>(*settings.hop) / *feed.rate;
  if (stream.steps > 0) return;
  stream.steps = generated_steps;
  feed.notes.emplace_back(fmt::format(
      "no input is a series of steps, so the stream has {}: noise is drawn anew for each, and "
      "other values repeat. Give a sound and --hop, or an array with one more leading axis",
      generated_steps));
  for (const auto& [input, draw] : noise) {
    const auto source = [draw = draw]() -> StepReader {
      return [draw, step = std::size_t{0}]() mutable { return draw(step++).data; };
    };
    const InputValues values{draw(0), source, generated_steps};
    const TensorInfo& wanted = feed.tensors[input].info;
    Feed alone;
    add_input(alone, values.first, wanted, "noise");
    add_steps(alone, values, wanted, "noise");
    stream.stepped.emplace_back(alone.stream.stepped[0]).input = input;
  }
}

Feed with_all_steps(Feed feed) {
  const FeedStream stream = std::exchange(feed.stream, {});
  for (const auto& [input, tensor, value] : stream.stepped) {
    const bool are_same = feed.tensors[input].data.data() == feed.values[input].data.data();
    feed.tensors[input] = stack_of(feed.tensors[input], tensor(), stream.steps);
    feed.values[input] =
        are_same ? feed.tensors[input] : stack_of(feed.values[input], value(), stream.steps);
  }
  feed.sha256 =
      std::async(std::launch::deferred, [values = feed.values] { return hash_values(values); });
  return feed;
}

void check_carries(const StreamSettings& settings, const ModelInfo& of_reference) {
  // With no model loaded, each case has a better error than this.
  if (of_reference.outputs.empty()) return;
  std::set<std::string> taken;
  for (const auto& [output, input] : settings.carries) {
    if (!has_name(of_reference.outputs, output) || !has_name(of_reference.inputs, input)) {
      fail(
          "--carry {}={}: write OUT=IN, by the reference's names if there is one. The outputs are "
          "{}, and the inputs {}.",
          output, input, quoted_names(of_reference.outputs), quoted_names(of_reference.inputs));
    }
    if (!taken.insert(input).second)
      fail("--carry {}={}: an earlier one feeds this input. Give one for each.", output, input);
  }
}

void check_stream_flags(const SampleSet& set, const ModelInfo& known) {
  const StreamSettings& settings = set.settings.stream;
  check_carries(settings, known);
  const auto gives_sound = [](const ListedSource& source) {
    return !source.generator && has_sound(source.path_for(0));
  };
  if (!settings.hop || settings.rate || set.reference ||
      std::any_of(set.inputs.begin(), set.inputs.end(), gives_sound)) {
    return;
  }
  fail(
      "--hop cuts a sound into steps, and no --input is a .wav or .flac file. Give one; or, for an "
      "array of steps, say with --rate how long a hop lasts.");
}

}  // namespace nngauge
