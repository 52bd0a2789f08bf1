#include "inputs/dataset.h"

#include <algorithm>

#include "base/error.h"
#include "inputs/fit.h"

namespace nngauge {
namespace {

void check_name(std::string_view flag, const std::string& name,
                const std::vector<TensorInfo>& known) {
  const auto has_it = [&](const TensorInfo& info) { return info.name == name; };
  // With no model loaded, each case has a better error than this.
  if (name.empty() || known.empty() || std::any_of(known.begin(), known.end(), has_it)) return;
  fail("{}: no model has '{}'. The names are {}.", flag, name, quoted_names(known));
}

}  // namespace

Dataset::Dataset(const DataRequest& request) : sources_(parse_sources(request)) {}

void Dataset::bind(const std::vector<TensorInfo>& inputs_of_all_models) {
  for (const Source& input : sources_.inputs)
    check_name("--input", input.name, inputs_of_all_models);
  for (const auto& [name, shape] : sources_.shape_sets[0]) {
    check_name("--shape", name, inputs_of_all_models);
  }
  sources_.known_inputs = inputs_of_all_models;
  settle_input_folders(sources_);
}

void Dataset::check_output_names(const std::vector<TensorInfo>& outputs_of_all_models) const {
  const auto& map = sources_.request.map;
  for (const Source& expect : sources_.expects) {
    const auto maps_to_it = [&](const auto& pair) { return pair.second == expect.name; };
    if (std::none_of(map.begin(), map.end(), maps_to_it)) {
      check_name("--expect", expect.name, outputs_of_all_models);
    }
  }
}

std::size_t Dataset::shape_set_count() const { return sources_.shape_sets.size(); }

std::size_t Dataset::sample_count() const {
  const auto lists = sample_lists(sources_);
  return lists.empty() ? 1 : lists[0]->samples.size();
}

std::string Dataset::sample_name(std::size_t sample) const {
  const auto lists = sample_lists(sources_);
  return lists.empty() ? "" : lists[0]->samples.at(sample).filename().string();
}

bool Dataset::has_expected() const { return sources_.reference || !sources_.expects.empty(); }

}  // namespace nngauge
