#include "inputs/inputs.h"

#include <algorithm>

#include "inputs/dump.h"
#include "inputs/feeding.h"
#include "inputs/origins.h"
#include "inputs/steps.h"

namespace nngauge {
namespace {

ModelInfo ends_of_all(std::span<const Model> models, const Model* reference) {
  ModelInfo all = reference != nullptr ? reference->info : ModelInfo{};
  for (const Model& model : models) {
    all.inputs.insert(all.inputs.end(), model.info.inputs.begin(), model.info.inputs.end());
    all.outputs.insert(all.outputs.end(), model.info.outputs.begin(), model.info.outputs.end());
  }
  return all;
}

// The leader's notes come first, since they say where the values came from.
Feed follow(const SampleSet& set, const Model& model, FeedKey key, const Feed& leader) {
  Feed feed = make_feed(set, model, key, &leader);
  add_all(feed.notes, std::exchange(feed.notes, leader.notes));
  return feed;
}

}  // namespace

Inputs::Inputs(const InputSettings& settings, std::span<const Model> models, const Model* reference)
    : set_(list_samples(settings, ends_of_all(models, reference))),
      models_(models),
      reference_(reference) {
  require_use(settings.choices, models, reference);
  settle_dims(set_, models, reference);
  if (reference != nullptr) check_carries(settings.stream, reference->info);
  if (settings.time_samples && settings.stream.is_on()) {
    fail(
        "--time-samples does not go with --hop or --carry. Leave it out: a stream's real-time "
        "factor covers all its steps.");
  }
  check_picture_flags();
}

void Inputs::check_picture_flags() {
  const ImageOptions& image = set_.settings.image;
  if (set_.settings.shares_picture_flags) return;
  if (image.mean.empty() && image.scale.empty() && !image.bgr && !image.letterbox) return;
  std::vector<const Model*> all{reference_};
  if (reference_ == nullptr) all.clear();
  for (const Model& model : models_) all.push_back(&model);
  PictureUse use;
  for (const Model* model : all) {
    try {
      use.add(feed(*model).pictures);
    } catch (const UserError&) {
      return;  // Its case has the better error.
    }
    if (use.normalised && use.has_colours) return;
  }
  refuse_unused(image, use);
}

std::string Inputs::sample_name(std::size_t sample) const {
  return set_.samples.empty() ? "" : set_.samples.at(sample);
}

std::size_t Inputs::left_out_before(std::size_t sample) const {
  const auto& places = set_.left_out;
  return static_cast<std::size_t>(std::upper_bound(places.begin(), places.end(), sample) -
                                  places.begin());
}

const Model* Inputs::carrying_model() const {
  const NameMap& carries = set_.settings.stream.carries;
  for (const Model& model : models_) {
    const auto has_it = [names = model.end_names()](const auto& carry) {
      return names.contains(carry.first);
    };
    if (std::all_of(carries.begin(), carries.end(), has_it)) return &model;
  }
  return nullptr;
}

Inputs Inputs::with_other_seed() const {
  Inputs other = *this;
  ++other.set_.settings.seed;
  other.led_.reset();
  return other;
}

std::string Inputs::expected_from() const {
  return set_.reference ? set_.reference->text : set_.expects.at(0).text;
}

bool Inputs::expects_dump() const { return set_.reference && is_dump(set_.reference->path_for(0)); }

Feed Inputs::feed(const Model& model, FeedKey key) {
  model.require_readable();
  const Feed* const leader = leaders_feed(key);
  if (reference_ != nullptr)
    return model.path == reference_->path ? *leader : follow(set_, model, key, *leader);
  // The models may be unrelated, so the leader gives its values but never its shapes.
  Feed own = own_or_siblings(model, key);
  if (leader == nullptr || own.sha256.get() == leader->sha256.get()) return own;
  try {
    Feed led = follow(set_, model, key, *leader);
    if (infos_of(led.tensors) == infos_of(own.tensors)) return led;
  } catch (const UserError&) {
    return own;
  }
  return own;
}

const Feed* Inputs::leaders_feed(FeedKey key) {
  if (pinned_) return &*pinned_;
  if (led_ != key) {
    leader_ =
        reference_ != nullptr ? make_feed(set_, *reference_, key, nullptr) : first_given_feed(key);
    led_ = key;
  }
  return leader_ ? &*leader_ : nullptr;
}

// That of the first model that --input applies to, or else of the first that can be fed.
std::optional<Feed> Inputs::first_given_feed(FeedKey key) const {
  std::optional<Feed> first;
  for (const Model& model : models_) {
    if (model.failure) continue;
    try {
      Feed own = make_feed(set_, model, key, nullptr);
      const auto& origins = own.origins;
      const bool given =
          std::count(origins.begin(), origins.end(), default_origin) < std::ssize(origins);
      if (given || set_.inputs.empty()) return own;
      if (!first) first = std::move(own);
    } catch (const UserError&) {
      continue;
    }
  }
  return first;
}

// net.param, which states no shape, takes that of net.onnx.
Feed Inputs::own_or_siblings(const Model& model, FeedKey key) const {
  try {
    return make_feed(set_, model, key, nullptr);
  } catch (const UserError&) {
    const auto sibling = std::find_if(models_.begin(), models_.end(), [&](const Model& other) {
      const auto& inputs = other.info.inputs;
      return !other.failure && other.path != model.path &&
             model_stem(other.path) == model_stem(model.path) &&
             std::all_of(inputs.begin(), inputs.end(), is_static);
    });
    if (sibling == models_.end()) throw;
    Feed led = follow(set_, model, key, make_feed(set_, *sibling, key, nullptr));
    led.notes.emplace_back("its input shapes are those of " + sibling->path);
    return led;
  }
}

}  // namespace nngauge
