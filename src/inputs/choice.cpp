#include "inputs/choice.h"

#include "accuracy/pairing.h"
#include "base/error.h"
#include "inputs/bundle.h"
#include "inputs/fit.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

Choice choice_of(const Source& source, std::size_t sample) {
  if (source.generator) {
    return {*source.generator, source.name.empty() ? source.text : source.name + "=" + source.text};
  }
  return {source.path_for(sample), source.path_for(sample)};
}

bool is_plain_folder(const fs::path& path) { return is_folder(path) && !is_bundle(path); }

class Chooser {
 public:
  Chooser(const Sources& sources, const std::vector<TensorInfo>& inputs, std::size_t sample)
      : sources_(sources), inputs_(inputs), sample_(sample), choices_(inputs.size()) {}

  void take_named() {
    for (const Source& source : sources_.inputs) {
      for (const std::size_t i : open()) {
        if (!source.name.empty() && source.name == inputs_[i].name) {
          choices_[i] = choice_of(source, sample_);
        }
      }
    }
    const Source* const source = unnamed(false);
    if (source != nullptr && is_plain_folder(source->path_for(sample_))) {
      take_folder(source->path_for(sample_));
    }
  }

  void take_unnamed(Notes& notes) {
    const Source* const source = unnamed(false);
    if (source != nullptr) take_path(source->path_for(sample_), notes);
    if (const Source* const rest = unnamed(true)) fill(choice_of(*rest, sample_));
  }

  void take_plain_reference() {
    if (!sources_.reference || !is_plain_folder(sources_.reference->path_for(sample_))) return;
    const fs::path& folder = sources_.reference->path_for(sample_);
    take_folder(folder);
    fill({Generator{.constant = "0.5"}, "const:0.5",
          fmt::format("warning: {} has no file for it", folder.string())});
  }

  void take_reference_bundle(Notes& notes) {
    if (!sources_.reference || open().empty()) return;
    const fs::path& folder = sources_.reference->path_for(sample_);
    take_bundle(folder, notes);
    if (open().empty()) return;
    fail("{}: it holds nothing for input '{}'. Give that with --input.", folder.string(),
         inputs_[open()[0]].name);
  }

  void fill(const Choice& choice) {
    for (const std::size_t i : open()) choices_[i] = choice;
  }

  [[nodiscard]] const Choices& choices() const { return choices_; }

 private:
  [[nodiscard]] const Source* unnamed(bool generated) const {
    for (const Source& source : sources_.inputs) {
      if (source.name.empty() && source.generator.has_value() == generated) return &source;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::size_t> open() const {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      if (!choices_[i]) indexes.push_back(i);
    }
    return indexes;
  }

  [[nodiscard]] std::vector<TensorInfo> open_inputs() const {
    std::vector<TensorInfo> infos;
    for (const std::size_t i : open()) infos.push_back(inputs_[i]);
    return infos;
  }

  void take_folder(const fs::path& folder) {
    const Paths files = match_files(list_folder(folder).files, open_inputs());
    const auto indexes = open();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!files[i].empty()) choices_[indexes[i]] = Choice{files[i], files[i]};
    }
  }

  void take_bundle(const fs::path& path, Notes& notes) {
    const Bundle bundle = read_bundle(path, Side::input, inputs_);
    const Pairing pairing =
        pair_tensors(inputs_, infos_of(bundle.tensors), sources_.request.map, "input");
    notes.insert(notes.end(), pairing.steps.begin(), pairing.steps.end());
    for (const TensorPair pair : pairing.pairs) {
      if (choices_[pair.own]) continue;
      const Tensor& tensor = bundle.tensors[pair.reference];
      choices_[pair.own] =
          Choice{tensor, fmt::format("'{}' of {}", tensor.info.name, path.string()), "",
                 bundle.inputs_sha256};
    }
  }

  void take_path(fs::path path, Notes& notes) {
    if (open().empty()) return;
    if (is_bundle(path)) return take_bundle(path, notes);
    if (is_folder(path)) {
      if (open().size() < inputs_.size()) return;
      const Paths files = list_folder(path).files;
      if (files.size() != 1) {
        fail("{}: no file there is named after an input; the model has {}. Rename the files.",
             path.string(), quoted_names(inputs_));
      }
      path = files[0];
    }
    if (open().size() > 1) {
      fail("{}: say which input this is for, as NAME=FILE; the model has {}.", path.string(),
           quoted_names(open_inputs()));
    }
    fill({path, path});
  }

  const Sources& sources_;
  const std::vector<TensorInfo>& inputs_;
  std::size_t sample_;
  Choices choices_;
};

}  // namespace

Choices choose_named(const Sources& sources, const std::vector<TensorInfo>& inputs,
                     std::size_t sample) {
  Chooser chooser(sources, inputs, sample);
  chooser.take_named();
  // What --input gives the leader is for its followers too, and wins over the reference folder.
  if (sources.inputs.empty()) chooser.take_plain_reference();
  return chooser.choices();
}

Choices choose_all(const Sources& sources, const std::vector<TensorInfo>& inputs,
                   std::size_t sample, Notes& notes) {
  Chooser chooser(sources, inputs, sample);
  chooser.take_named();
  chooser.take_unnamed(notes);
  chooser.take_plain_reference();
  chooser.take_reference_bundle(notes);
  chooser.fill({Generator{}, std::string(default_origin)});
  return chooser.choices();
}

}  // namespace nngauge
