#include "jobs/feeds.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/choice.h"

namespace nngauge {
namespace {

// So that a follower's notes say where its values came from, too.
Feed with_notes_of(const Feed& leader, Feed feed) {
  Notes notes = leader.notes;
  for (std::string& note : feed.notes) add_once(notes, std::move(note));
  feed.notes = std::move(notes);
  return feed;
}

}  // namespace

Feeds::Feeds(const DataRequest& request, const std::vector<Model>& models, const Model* reference)
    : dataset_(request),
      models_(models),
      reference_(reference),
      has_inputs_(!request.inputs.empty()) {
  ModelInfo all = reference != nullptr ? reference->info : ModelInfo{};
  for (const Model& model : models) {
    all.inputs.insert(all.inputs.end(), model.info.inputs.begin(), model.info.inputs.end());
    all.outputs.insert(all.outputs.end(), model.info.outputs.begin(), model.info.outputs.end());
  }
  dataset_.bind(all.inputs);
  dataset_.check_output_names(all.outputs);
}

Feed Feeds::of(const Model& model, FeedKey key) {
  model.require_readable();
  const Feed* const leader = leading(key);
  if (reference_ != nullptr) {
    if (model.path == reference_->path) return *leader;
    return with_notes_of(*leader, feed(model, key, leader));
  }

  // The models may be unrelated, so the leader gives its values but never its shapes.
  Feed own = own_or_siblings(model, key);
  if (leader == nullptr || own.sha256.get() == leader->sha256.get()) return own;
  try {
    const Feed led = feed(model, key, leader);
    if (infos_of(led.tensors) == infos_of(own.tensors)) return with_notes_of(*leader, led);
  } catch (const UserError&) {
    return own;
  }
  return own;
}

Feed Feeds::feed(const Model& model, FeedKey key, const Feed* leader) const {
  return dataset_.feed(model.path, model.info.inputs, key.shape_set, key.sample, leader);
}

const Feed* Feeds::leading(FeedKey key) {
  if (led_ != key) {
    leader_ = reference_ != nullptr ? feed(*reference_, key) : first_given_feed(key);
    led_ = key;
  }
  return leader_ ? &*leader_ : nullptr;
}

// That of the first model that --input applies to, or else of the first that can be fed.
std::optional<Feed> Feeds::first_given_feed(FeedKey key) const {
  std::optional<Feed> first;
  for (const Model& model : models_) {
    if (model.failure) continue;
    try {
      Feed own = feed(model, key);
      const auto& origins = own.origins;
      const bool given =
          std::count(origins.begin(), origins.end(), default_origin) < std::ssize(origins);
      if (given || !has_inputs_) return own;
      if (!first) first = std::move(own);
    } catch (const UserError&) {
      continue;
    }
  }
  return first;
}

// net.param, which states no shape, takes that of net.onnx.
Feed Feeds::own_or_siblings(const Model& model, FeedKey key) const {
  try {
    return feed(model, key);
  } catch (const UserError&) {
    const auto sibling = std::find_if(models_.begin(), models_.end(), [&](const Model& other) {
      const auto& inputs = other.info.inputs;
      return !other.failure && other.path != model.path &&
             model_stem(other.path) == model_stem(model.path) &&
             std::all_of(inputs.begin(), inputs.end(), is_static);
    });
    if (sibling == models_.end()) throw;
    const Feed leader = feed(*sibling, key);
    Feed led = with_notes_of(leader, feed(model, key, &leader));
    led.notes.push_back(fmt::format("its input shapes are those of {}", sibling->path));
    return led;
  }
}

}  // namespace nngauge
