// A DataRequest after parsing, with its folders listed.
#pragma once

#include "inputs/folder.h"
#include "inputs/generator.h"
#include "inputs/request.h"
#include "inputs/shapes.h"

namespace nngauge {

// One --input, --expect or --reference.
struct Source {
  std::string name;  // Empty if none was given.
  std::string text;  // The rest, as typed.
  std::optional<Generator> generator;
  std::filesystem::path path;
  Paths samples;  // The files or subfolders of `path`, if each of them is a sample.

  [[nodiscard]] const std::filesystem::path& path_for(std::size_t sample) const {
    return samples.empty() ? path : samples.at(sample);
  }
};

struct Sources {
  DataRequest request;
  std::vector<Source> inputs;
  std::vector<Source> expects;
  std::optional<Source> reference;
  std::vector<ShapeSet> shape_sets;
  std::vector<TensorInfo> known_inputs;  // Of all models.
  Notes notes;                           // For every feed.
};

// Also checks that the files can be read.
Sources parse_sources(const DataRequest& request);

// Tells a folder of samples from one with a file for each input, by `known_inputs`.
void settle_input_folders(Sources& sources);

// The sources that have samples.
std::vector<const Source*> sample_lists(const Sources& sources);

}  // namespace nngauge
