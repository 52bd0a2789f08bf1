// Dataset::feed.
#include <algorithm>

#include "accuracy/pairing.h"
#include "base/error.h"
#include "inputs/choice.h"
#include "inputs/dataset.h"
#include "inputs/dump.h"
#include "inputs/fit.h"
#include "inputs/picture.h"
#include "inputs/tensor_file.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

class Feeder {
 public:
  Feeder(const Sources& sources, const std::vector<TensorInfo>& declared, std::size_t shape_set,
         std::size_t sample, bool follows)
      : sources_(sources), declared_(declared), sample_(sample) {
    feed_.notes = sources.notes;
    wanted_ = apply_shapes(declared, sources.shape_sets.at(shape_set), follows, feed_.notes);
  }

  Feed lead() && {
    const Choices choices = choose_all(sources_, wanted_, sample_, feed_.notes);
    for (std::size_t i = 0; i < choices.size(); ++i) add(*choices[i], i);
    const bool dumped =
        !choices.empty() && std::all_of(choices.begin(), choices.end(), [&](const auto& c) {
          return !c->inputs_sha256.empty() && c->inputs_sha256 == choices[0]->inputs_sha256;
        });
    feed_.sha256 = hash_later(dumped ? choices[0]->inputs_sha256 : "");
    return std::move(feed_);
  }

  Feed follow(const Feed& leader) && {
    const Choices named = choose_named(sources_, wanted_, sample_);
    const auto partners = find_partners(leader, named);
    bool same_values = true;
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const auto partner = partners[i];
      if (partner && (!named[i] || named[i]->origin == leader.origins[*partner])) {
        add_from(leader, *partner, i, named[i] ? named[i]->remark : "");
        continue;
      }
      if (!named[i]) {
        fail(
            "input '{0}' has no counterpart among the reference's {1}. Give it with --input "
            "'{0}=FILE'.",
            wanted_[i].name, quoted_names(infos_of(leader.values)));
      }
      if (partner) prepare_own(leader, *partner, i);
      add(*named[i], i);
      same_values = false;
    }
    feed_.sha256 = same_values ? leader.sha256 : hash_later("");
    return std::move(feed_);
  }

 private:
  [[nodiscard]] std::shared_future<std::string> hash_later(const std::string& known) const {
    return std::async(std::launch::deferred, [known, values = feed_.values] {
      return known.empty() ? hash_values(values) : known;
    });
  }

  // For each input, its index among the leader's.
  std::vector<std::optional<std::size_t>> find_partners(const Feed& leader, const Choices& named) {
    NameMap map = sources_.request.map;
    for (std::size_t i = 0; i < named.size(); ++i) {
      // Inputs that were given the same file are the same input.
      if (named[i] && std::holds_alternative<fs::path>(named[i]->source) &&
          std::count(leader.origins.begin(), leader.origins.end(), named[i]->origin) == 1) {
        const auto at = std::find(leader.origins.begin(), leader.origins.end(), named[i]->origin);
        map.emplace_back(
            wanted_[i].name,
            leader.values[static_cast<std::size_t>(at - leader.origins.begin())].info.name);
      }
    }
    const Pairing pairing = pair_tensors(wanted_, infos_of(leader.values), map, "input");
    feed_.notes.insert(feed_.notes.end(), pairing.steps.begin(), pairing.steps.end());
    std::vector<std::optional<std::size_t>> partners(wanted_.size());
    for (const TensorPair pair : pairing.pairs) partners[pair.own] = pair.reference;
    return partners;
  }

  void add_from(const Feed& leader, std::size_t partner, std::size_t index,
                const std::string& remark) {
    const Tensor& value = leader.values[partner];
    const std::string& origin = leader.origins[partner];
    if (value.info.name != wanted_[index].name || !remark.empty()) {
      note(index, fmt::format("the same values as '{}'", value.info.name), remark);
    }
    add_input(feed_, value, wanted_[index],
              fmt::format("the reference's input '{}'", value.info.name));
    feed_.origins.back() = origin;
  }

  // This model was given values of its own where the leader has others.
  void prepare_own(const Feed& leader, std::size_t partner, std::size_t index) {
    const TensorInfo& theirs = leader.values[partner].info;
    TensorInfo& wanted = wanted_[index];
    if (leader.origins[partner] == default_origin) {
      fail(
          "--input names '{}' but not the reference's '{}', which would get other values. Name "
          "the reference's input: every model then gets the same.",
          wanted.name, theirs.name);
    }
    note(index, fmt::format("not the reference's values ({})", leader.origins[partner]),
         "warning: the results agree only if both are the same");
    if (const auto plan = plan_arrangement(theirs, wanted)) {
      wanted.shape = wanted.ranked ? plan->shape : channels_first(theirs).shape;
      wanted.ranked = true;
    }
  }

  void add(const Choice& choice, std::size_t index) {
    TensorInfo wanted = wanted_[index];
    Tensor source;
    if (const auto* const generator = std::get_if<Generator>(&choice.source)) {
      wanted = close_shape(wanted, declared_, feed_.notes);
      const Generated generated = generate(*generator, wanted, sources_.request.seed, index);
      const bool given = choice.origin != default_origin;
      note(index, generated.description, given ? choice.remark : "no --input was given for it");
      source = generated.tensor;
    } else {
      note(index, "from " + choice.origin, choice.remark);
      const auto* const path = std::get_if<fs::path>(&choice.source);
      source = path != nullptr ? read(*path, wanted) : std::get<Tensor>(choice.source);
    }
    add_input(feed_, source, wanted, choice.origin);
  }

  Tensor read(const fs::path& path, const TensorInfo& wanted) {
    if (known_kind(path) == FileKind::image) {
      return read_picture(path, wanted, sources_.request.image, feed_.notes);
    }
    if (!wanted.ranked && !states_type(path)) {
      fail("{}: neither this file nor input '{}' states a shape. Give one, such as {}.",
           path.string(), wanted.name, shape_example(wanted));
    }
    Tensor tensor = read_tensor(path, wanted, feed_.notes);
    if (!is_static(wanted)) {
      feed_.notes.push_back(fmt::format("input '{}': the file gives it the shape {}", wanted.name,
                                        shape_text(tensor.info.shape)));
    }
    return tensor;
  }

  void note(std::size_t index, const std::string& text, const std::string& remark) {
    feed_.notes.push_back(fmt::format("input '{}': {}{}{}", wanted_[index].name, text,
                                      remark.empty() ? "" : "; ", remark));
  }

  const Sources& sources_;
  const std::vector<TensorInfo>& declared_;
  std::size_t sample_;
  std::vector<TensorInfo> wanted_;
  Feed feed_;
};

// The reference's outputs belong to the reference's inputs.
void warn_of_other_inputs(const fs::path& reference, Feed& feed) {
  if (!is_bundle(reference)) return;
  const Bundle theirs = read_bundle(reference, Side::input, {});
  const auto is_fed = [&](const Tensor& tensor) {
    return std::any_of(feed.tensors.begin(), feed.tensors.end(),
                       [&](const Tensor& fed) { return fed.data.text() == tensor.data.text(); });
  };
  const std::string& own = feed.sha256.get();
  if (own == theirs.inputs_sha256 || own == hash_values(theirs.tensors) ||
      std::all_of(theirs.tensors.begin(), theirs.tensors.end(), is_fed)) {
    return;
  }
  feed.notes.push_back(
      fmt::format("warning: --input differs from the inputs in {}, so its outputs may not apply; "
                  "leave out --input to use them",
                  reference.string()));
}

}  // namespace

Feed Dataset::feed(const fs::path& model, const std::vector<TensorInfo>& declared,
                   std::size_t shape_set, std::size_t sample, const Feed* leader) const {
  for (const TensorInfo& input : declared) {
    if (input.dtype == DType::unsupported) {
      fail("{}: input '{}' is not a tensor of numbers or bool, and no other can be fed.",
           model.string(), input.name);
    }
  }
  Feeder feeder(sources_, declared, shape_set, sample, leader != nullptr);
  Feed feed = leader != nullptr ? std::move(feeder).follow(*leader) : std::move(feeder).lead();
  if (sources_.reference && !sources_.inputs.empty()) {
    warn_of_other_inputs(sources_.reference->path_for(sample), feed);
  }
  return feed;
}

}  // namespace nngauge
