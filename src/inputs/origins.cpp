#include "inputs/origins.h"

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "inputs/sound.h"
#include "inputs/tensor_file.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

Origin origin_of(const ListedSource& source, std::size_t sample) {
  if (source.generator) return {*source.generator, source.as_typed()};
  return {source.path_for(sample), source.path_for(sample)};
}

bool is_plain_folder(const fs::path& path) { return os::is_folder(path) && !is_bundle(path); }

bool is_rate(const TensorInfo& input) {
  const std::string name = lower_case(input.name);
  return (name == "sr" || name == "sample_rate" || name == "sampling_rate") &&
         input.shape.size() <= 1;
}

// The inputs of one model, while the rules fill them in turn.
class OpenInputs {
 public:
  OpenInputs(const SampleSet& set, const std::vector<TensorInfo>& inputs, std::size_t sample,
             Notes& notes)
      : set_(set), inputs_(inputs), sample_(sample), notes_(notes), origins_(inputs.size()) {}

  void take_named() {
    for (const ListedSource& source : set_.inputs) {
      for (const std::size_t i : open()) {
        if (!source.name.empty() && source.name == inputs_[i].name) {
          origins_[i] = origin_of(source, sample_);
        }
      }
    }
    const ListedSource* const source = unnamed(false);
    if (source != nullptr && is_plain_folder(source->path_for(sample_))) {
      take_folder(source->path_for(sample_));
    }
  }

  void take_zero_states() {
    for (const auto& [output, input] : set_.settings.stream.carries) {
      for (const std::size_t i : open()) {
        if (inputs_[i].name == input)
          origins_[i] = Origin{Generator{.constant = "0"}, std::string(state_origin)};
      }
    }
  }

  void take_rate() {
    for (const auto& origin : origins_) {
      const auto* const path = origin ? std::get_if<fs::path>(&origin->source) : nullptr;
      if (path == nullptr || known_kind(*path) != FileKind::sound) continue;
      const auto hz = std::to_string(set_.settings.stream.rate.value_or(sound_format(*path).rate));
      for (const std::size_t i : open()) {
        if (is_rate(inputs_[i])) origins_[i] = Origin{Generator{.constant = hz}, "const:" + hz};
      }
    }
  }

  void take_unnamed() {
    if (const ListedSource* const source = unnamed(false)) take_path(source->path_for(sample_));
    take_rate();
    if (const ListedSource* const rest = unnamed(true)) fill(origin_of(*rest, sample_));
  }

  void take_plain_reference() {
    if (!set_.reference || !is_plain_folder(set_.reference->path_for(sample_))) return;
    const fs::path& folder = set_.reference->path_for(sample_);
    take_folder(folder);
    for (const TensorInfo& input : open_inputs()) {
      notes_.push_back({Code::input_filled_in, {{"input", input.name}, {"folder", folder}}});
    }
    fill({Generator{.constant = "0.5"}, "const:0.5"});
  }

  void take_reference_bundle() {
    if (!set_.reference || open().empty()) return;
    const fs::path& folder = set_.reference->path_for(sample_);
    take_bundle(folder);
    if (open().empty()) return;
    fail("{}: it holds nothing for input '{}'. Give that with --input.", folder.string(),
         inputs_[open()[0]].name);
  }

  void take_from_leader(const Feed& leader) {
    const Pairing pairing = pair_tensors(inputs_, infos_of(leader.values), map_to(leader), "input");
    add_all(notes_, pairing.steps);
    for (const TensorPair pair : pairing.pairs) {
      const std::string& theirs = leader.origins[pair.reference];
      std::optional<Origin>& own = origins_[pair.own];
      if (!own || own->text == theirs) {
        own = Origin{LeadersInput{pair.reference}, theirs};
        continue;
      }
      if (theirs == default_origin || theirs == state_origin) {
        fail(
            "--input names '{}' but not the reference's '{}', which would get other values. Name "
            "the reference's input: every model then gets the same.",
            inputs_[pair.own].name, leader.values[pair.reference].info.name);
      }
      own->beside = LeadersInput{pair.reference};
    }
    if (open().empty()) return;
    fail(
        "input '{0}' has no counterpart among the reference's {1}. Give it with --input "
        "'{0}=FILE'.",
        inputs_[open()[0]].name, quoted_names(infos_of(leader.values)));
  }

  void fill(const Origin& origin) {
    for (const std::size_t i : open()) origins_[i] = origin;
  }

  // None may be open.
  [[nodiscard]] std::vector<Origin> origins() const {
    std::vector<Origin> all;
    all.reserve(origins_.size());
    for (const auto& origin : origins_) all.push_back(origin.value());
    return all;
  }

 private:
  [[nodiscard]] const ListedSource* unnamed(bool generated) const {
    for (const ListedSource& source : set_.inputs) {
      if (source.name.empty() && source.generator.has_value() == generated) return &source;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::size_t> open() const {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      if (!origins_[i]) indexes.push_back(i);
    }
    return indexes;
  }

  [[nodiscard]] std::vector<TensorInfo> open_inputs() const {
    std::vector<TensorInfo> infos;
    for (const std::size_t i : open()) infos.push_back(inputs_[i]);
    return infos;
  }

  // --map; and inputs that were given the same file are the same input.
  [[nodiscard]] NameMap map_to(const Feed& leader) const {
    NameMap map = set_.settings.map;
    const auto& theirs = leader.origins;
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      const auto& own = origins_[i];
      if (!own || !std::holds_alternative<fs::path>(own->source) ||
          std::count(theirs.begin(), theirs.end(), own->text) != 1) {
        continue;
      }
      const auto at = std::find(theirs.begin(), theirs.end(), own->text) - theirs.begin();
      map.emplace_back(inputs_[i].name, leader.values[static_cast<std::size_t>(at)].info.name);
    }
    return map;
  }

  void take_folder(const fs::path& folder) {
    const Paths files = match_files(list_tensors(folder).files, open_inputs());
    const auto indexes = open();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!files[i].empty()) origins_[indexes[i]] = Origin{files[i], files[i]};
    }
  }

  void take_bundle(const fs::path& path) {
    const Bundle bundle = read_bundle(path, Side::input, inputs_);
    const Pairing pairing =
        pair_tensors(inputs_, infos_of(bundle.tensors), set_.settings.map, "input");
    add_all(notes_, pairing.steps);
    for (const TensorPair pair : pairing.pairs) {
      if (origins_[pair.own] && origins_[pair.own]->text != state_origin) continue;
      const Tensor& tensor = bundle.tensors[pair.reference];
      origins_[pair.own] = Origin{
          tensor, fmt::format("'{}' of {}", tensor.info.name, path.string()), bundle.inputs_sha256};
    }
  }

  void take_path(fs::path path) {
    if (open().empty()) return;
    if (is_bundle(path)) return take_bundle(path);
    if (os::is_folder(path)) {
      const auto is_given = [](const auto& origin) {
        return origin && origin->text != state_origin;
      };
      if (std::any_of(origins_.begin(), origins_.end(), is_given)) return;
      const Paths files = list_tensors(path).files;
      if (files.size() != 1) {
        fail("{}: no file there is named after an input; the model has {}. Rename the files.",
             path.string(), quoted_names(inputs_));
      }
      path = files[0];
    }
    std::vector<std::size_t> candidates = open();
    if (candidates.size() > 1 && known_kind(path) == FileKind::sound)
      std::erase_if(candidates, [&](std::size_t i) { return is_rate(inputs_[i]); });
    if (candidates.size() != 1) {
      fail("{}: say which input this is for, as NAME=FILE; the model has {}.", path.string(),
           quoted_names(open_inputs()));
    }
    origins_[candidates[0]] = Origin{path, path};
  }

  const SampleSet& set_;
  const std::vector<TensorInfo>& inputs_;
  std::size_t sample_;
  Notes& notes_;
  std::vector<std::optional<Origin>> origins_;
};

}  // namespace

std::vector<Origin> leaders_origins(const SampleSet& set, const std::vector<TensorInfo>& inputs,
                                    std::size_t sample, Notes& notes) {
  OpenInputs open(set, inputs, sample, notes);
  open.take_named();
  open.take_zero_states();
  open.take_unnamed();
  open.take_plain_reference();
  open.take_reference_bundle();
  open.fill({Generator{}, std::string(default_origin)});
  return open.origins();
}

std::vector<Origin> followers_origins(const SampleSet& set, const std::vector<TensorInfo>& inputs,
                                      std::size_t sample, const Feed& leader, Notes& notes) {
  OpenInputs open(set, inputs, sample, notes);
  open.take_named();
  // What --input gives the leader is for its followers too, and wins over the reference folder.
  if (set.inputs.empty()) open.take_plain_reference();
  open.take_from_leader(leader);
  return open.origins();
}

}  // namespace nngauge
