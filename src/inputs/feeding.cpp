#include "inputs/feeding.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/codes.h"
#include "inputs/fit.h"
#include "inputs/origins.h"
#include "inputs/steps.h"
#include "inputs/telling_values.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"
#include "tensor/layout.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

Tensor read_input(const fs::path& path, const TensorInfo& wanted, const ImageOptions& image,
                  Feed& feed) {
  if (known_kind(path) == FileKind::image) return read_picture(path, wanted, image, feed);
  if (!wanted.ranked && !states_type(path)) {
    fail("{}: neither this file nor input '{}' states a shape. Give one, such as {}.",
         path.string(), wanted.name, shape_example(wanted));
  }
  Tensor tensor = read_tensor(path, wanted, feed.notes);
  if (!is_static(wanted))
    note_of_input(feed, wanted, "the file gives it the shape " + shape_text(tensor.info.shape));
  return tensor;
}

// Sizes that `wanted` leaves open become those of the leader's input.
TensorInfo shaped_like(TensorInfo wanted, const TensorInfo& theirs) {
  if (const auto plan = plan_arrangement(theirs, wanted)) {
    wanted.shape = wanted.ranked ? plan->shape : channels_first(theirs).shape;
    wanted.ranked = true;
  }
  return wanted;
}

void add_leaders_input(Feed& feed, const Feed& leader, std::size_t index,
                       const TensorInfo& wanted) {
  const Tensor& value = leader.values[index];
  feed.has_noise |= leader.has_noise;
  feed.has_file |= leader.has_file;
  feed.pictures.add(leader.pictures);
  if (!feed.placement) feed.placement = leader.placement;
  if (value.info.name != wanted.name)
    note_of_input(feed, wanted, fmt::format("the same values as '{}'", value.info.name));
  const std::string origin = fmt::format("the reference's input '{}'", value.info.name);
  add_input(feed, value, wanted, origin);
  if (leader.rate) feed.rate = leader.rate;
  for (const SteppedInput& stepped : leader.stream.stepped) {
    if (stepped.input == index)
      add_steps(feed, {value, stepped.value, leader.stream.steps}, wanted, origin);
  }
}

bool is_state(const std::string& input, const StreamSettings& settings) {
  return std::any_of(settings.carries.begin(), settings.carries.end(),
                     [&](const auto& carry) { return carry.second == input; });
}

// Where the open sizes have names, the error offers those too.
TensorInfo close_named_shape(const TensorInfo& input, const ModelInfo& model, Notes& notes) {
  try {
    return close_shape(input, model.inputs, notes);
  } catch (const UserError& error) {
    const std::set<std::string> names = open_names(input, model);
    if (names.empty()) throw;
    Message longer = error.message();
    longer.text += fmt::format(" Or give --dim NAME=N for {}.", fmt::join(names, ", "));
    throw UserError(longer);
  }
}

void add_own_input(Feed& feed, const Origin& origin, TensorInfo wanted, const Model& model,
                   const std::vector<TensorInfo>& all, const InputSettings& settings,
                   NoiseInputs& noise) {
  InputValues values;
  Tensor& source = values.first;
  const auto* const path = std::get_if<fs::path>(&origin.source);
  if (const auto* const generator = std::get_if<Generator>(&origin.source)) {
    wanted = close_named_shape(wanted, model.info, feed.notes);
    const bool is_open = !generator->constant && !generator->range;
    const auto telling = is_open ? telling_values(wanted, all, model) : std::nullopt;
    const Generated generated =
        telling ? *telling : generate(*generator, wanted, settings.seed, feed.tensors.size());
    feed.has_noise |= !generator->constant;
    const bool given = origin.text != default_origin;
    note_of_input(feed, wanted,
                  origin.text == state_origin
                      ? "its state starts from zeros"
                      : generated.description + (given ? "" : "; no --input was given for it"));
    source = generated.tensor;
    if (!generator->constant && !telling) {
      const std::size_t input = feed.tensors.size();
      noise[input] = [drawn = *generator, wanted, seed = settings.seed, input,
                      count = all.size()](std::size_t step) {
        return generate(drawn, wanted, seed, input + step * count).tensor;
      };
    }
  } else {
    note_of_input(feed, wanted, "from " + origin.text);
    feed.has_file = true;
    const bool may_step = settings.stream.is_on() && !is_state(wanted.name, settings.stream);
    if (path != nullptr && known_kind(*path) == FileKind::sound) {
      values = sound_values(
          *path, wanted, may_step ? settings.stream : StreamSettings{settings.stream.rate}, feed);
    } else {
      source = path != nullptr ? read_input(*path, wanted, settings.image, feed)
                               : std::get<Tensor>(origin.source);
      if (may_step) values = array_values(source, wanted, feed);
    }
  }
  add_input(feed, source, wanted, origin.text);
  add_steps(feed, values, wanted, origin.text);
}

// A follower's state is where the leader has its own.
void mark_states(Feed& feed, const std::vector<Origin>& origins, const Feed* leader,
                 const StreamSettings& settings) {
  for (const auto& [output, input] : settings.carries) {
    for (std::size_t i = 0; i < origins.size(); ++i) {
      const auto* const led = std::get_if<LeadersInput>(&origins[i].source);
      const auto theirs = led != nullptr ? *led : origins[i].beside;
      if ((theirs ? leader->values[theirs->index] : feed.values[i]).info.name == input)
        feed.stream.states.emplace_back(output, i);
    }
  }
}

// A size that a file gives to one input holds for the generated ones that have its name.
void size_like_files(std::vector<TensorInfo>& wanted, const std::vector<Origin>& origins,
                     const Model& model, const SampleSet& set, FeedKey key) {
  std::vector<TensorInfo*> generated;
  std::vector<std::size_t> read;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (open_names(wanted[i], model.info).empty()) continue;
    std::holds_alternative<Generator>(origins[i].source) ? generated.push_back(&wanted[i])
                                                         : read.push_back(i);
  }
  if (generated.empty()) return;
  Dims dims = set.settings.dim_sets.at(key.shape_set);
  for (const std::size_t i : read) {
    Feed trial;
    NoiseInputs none;
    add_own_input(trial, origins[i], wanted[i], model, wanted, set.settings, none);
    learn_dims(dims, model.info, trial.tensors[0].info);
  }
  for (TensorInfo* const input : generated) apply_dims(*input, model.info, dims);
}

std::shared_future<std::string> hash_of(const Feed& feed, const std::vector<Origin>& origins,
                                        const Feed* leader) {
  const auto all = [&](auto holds) { return std::all_of(origins.begin(), origins.end(), holds); };
  const auto is_led = [](const Origin& one) {
    return std::holds_alternative<LeadersInput>(one.source);
  };
  if (leader != nullptr && all(is_led)) return leader->sha256;
  // A dump states the hash of the values before they were rounded to its model's types.
  const std::string dumped = origins.empty() ? "" : origins[0].inputs_sha256;
  const bool known = !dumped.empty() && all([&](auto& one) { return one.inputs_sha256 == dumped; });
  return std::async(std::launch::deferred, [known, dumped, values = feed.values] {
    return known ? dumped : hash_values(values);
  });
}

// The reference's outputs belong to the reference's inputs.
void note_other_inputs(const fs::path& reference, Feed& feed) {
  if (!is_bundle(reference)) return;
  const Bundle theirs = read_bundle(reference, Side::input, {});
  const Feed own = feed.stream.steps > 0 ? with_all_steps(feed) : feed;
  if (holds_same_values(own.tensors, theirs.tensors) || own.sha256.get() == theirs.inputs_sha256)
    return;
  feed.notes.push_back({Code::inputs_differ, {{"reference", reference}}});
}

}  // namespace

Feed make_feed(const SampleSet& set, const Model& model, FeedKey key, const Feed* leader) {
  for (const TensorInfo& input : model.info.inputs) {
    if (input.dtype == DType::unsupported) {
      fail("{}: input '{}' is not a tensor of numbers or bool, and no other can be fed.",
           model.path, input.name);
    }
  }
  const StreamSettings& streaming = set.settings.stream;
  Feed feed{.notes = set.notes, .rate = streaming.rate};
  NoiseInputs noise;
  std::vector<TensorInfo> wanted =
      stated_inputs(set, model, key.shape_set, leader != nullptr, feed.notes);
  const std::vector<Origin> origins =
      leader != nullptr ? followers_origins(set, wanted, key.sample, *leader, feed.notes)
                        : leaders_origins(set, wanted, key.sample, feed.notes);
  if (leader == nullptr) size_like_files(wanted, origins, model, set, key);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const Origin& origin = origins[i];
    if (const auto* const led = std::get_if<LeadersInput>(&origin.source)) {
      add_leaders_input(feed, *leader, led->index, wanted[i]);
    } else {
      const TensorInfo own = origin.beside
                                 ? shaped_like(wanted[i], leader->values[origin.beside->index].info)
                                 : wanted[i];
      add_own_input(feed, origin, own, model, wanted, set.settings, noise);
      if (const auto theirs = origin.beside;
          theirs && !are_same_values(feed.values.back(), leader->values[theirs->index])) {
        feed.notes.push_back({Code::own_input_values,
                              {{"input", own.name}, {"origin", leader->origins[theirs->index]}}});
      }
    }
    feed.origins.push_back(origin.text);
  }
  mark_states(feed, origins, leader, streaming);
  for (const auto& [output, input] : feed.stream.states) noise.erase(input);
  if (leader != nullptr && feed.stream.stepped.empty()) feed.stream.steps = leader->stream.steps;
  if (leader != nullptr ? leader->stream.steps > 0 : streaming.is_on())
    finish_stream(feed, streaming, noise);
  feed.sha256 = hash_of(feed, origins, leader);
  if (set.reference && !set.inputs.empty())
    note_other_inputs(set.reference->path_for(key.sample), feed);
  return feed;
}

}  // namespace nngauge
