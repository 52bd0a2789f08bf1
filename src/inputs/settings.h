// What the user asked to feed the models, and to check them against.
#pragma once

#include <filesystem>

#include "inputs/bundle.h"
#include "inputs/dims.h"
#include "inputs/generator.h"
#include "inputs/picture.h"
#include "inputs/shapes.h"
#include "models/choices.h"
#include "tensor/pairing.h"

namespace nngauge {

// One --input or --expect: [NAME=]FILE|DIR, or for an input a generator.
struct Source {
  std::string name;  // Empty if none was given.
  std::string text;  // The rest, as typed: the path, unless there is a generator.
  std::optional<Generator> generator;

  [[nodiscard]] std::string as_typed() const { return name.empty() ? text : name + "=" + text; }
};

Source parse_source(const std::string& text, Side side);

// --rate, --hop and --carry.
struct StreamSettings {
  std::optional<int> rate;
  std::optional<std::size_t> hop;
  NameMap carries;  // OUT and IN.

  [[nodiscard]] bool is_on() const { return hop || !carries.empty(); }
};

struct InputSettings {
  std::vector<Source> inputs;
  std::vector<Source> expects;
  std::vector<ShapeSet> shape_sets{{}};
  std::vector<Dims> dim_sets{{}};  // In a SampleSet, one for each of `shape_sets`.
  bool time_samples = false;
  std::optional<std::string> reference_dir;
  NameMap map;  // --map, which pairs outputs too.
  std::uint64_t seed = 0;
  ImageOptions image;
  ModelChoices choices;
  StreamSettings stream;
  // These are meant for other networks of a project too, so they need not apply to this one.
  std::set<std::string> shared_dims;
  bool shares_picture_flags = false;
};

// With every name of an input or output that the settings use, and those of `more`.
ModelChoices choices_of(const InputSettings& settings, const std::vector<std::string>& more = {});

}  // namespace nngauge
