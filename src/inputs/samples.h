// The files that --input, --expect and --reference name, listed and checked. It keeps only paths.
#pragma once

#include "inputs/folder.h"
#include "inputs/settings.h"
#include "tensor/model_info.h"

namespace nngauge {

struct ListedSource : Source {
  std::filesystem::path path;
  Paths samples;  // The files or subfolders of `path`, if each of them is a sample.

  [[nodiscard]] const std::filesystem::path& path_for(std::size_t sample) const {
    return samples.empty() ? path : samples.at(sample);
  }
};

struct SampleSet {
  InputSettings settings;
  std::vector<ListedSource> inputs;
  std::vector<ListedSource> expects;
  std::optional<ListedSource> reference;
  std::vector<TensorInfo> known_inputs;  // Of all models.
  std::vector<std::string> samples;  // Their names in the first source; all sources have as many.
  Notes notes;                       // For every feed.
  // For each unreadable sample, which is in none of the lists: how many readable ones precede it.
  std::vector<std::size_t> left_out;
  // By a port's path: the model from which it takes the names of its sizes.
  std::map<std::string, const Model*> size_namers;
};

// `known` has the inputs and outputs of all models. They tell a folder of samples from one with a
// file for each input. A missing path, an unreadable file and a NAME that no model has are
// UserErrors. One of many samples that is unreadable is left out, with a warning.
SampleSet list_samples(const InputSettings& settings, const ModelInfo& known);

}  // namespace nngauge
