#include "inputs/samples.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "inputs/dump.h"
#include "inputs/fit.h"
#include "inputs/sample_folders.h"
#include "inputs/steps.h"
#include "inputs/tensor_file.h"
#include "inputs/unreadable_samples.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

void add_samples(ListedSource& source, Side side, const std::vector<TensorInfo>& inputs,
                 Notes& notes) {
  source.samples = find_samples(source, side, inputs, notes);
  if (source.samples.empty()) fail("{}: it holds no tensor file. Check the path.", source.text);
}

ListedSource list_source(const Source& given, Side side, Notes& notes) {
  ListedSource source{given};
  if (source.generator) return source;
  source.path = find_dumped_case(source.text);
  if (!source.name.empty() && os::is_folder(source.path) && is_bundle(source.path)) {
    fail("{}: this folder names its own tensors. Leave out '{}='.", source.text, source.name);
  }
  check_path(source.path, side);
  if (os::is_folder(source.path) && !is_bundle(source.path) &&
      (side == Side::output || !source.name.empty())) {
    add_samples(source, side, {}, notes);
  }
  return source;
}

std::vector<ListedSource> list_all(const std::vector<Source>& given, Side side, Notes& notes) {
  std::vector<ListedSource> sources;
  std::set<std::string> names;
  for (const Source& source : given) {
    sources.push_back(list_source(source, side, notes));
    // Expected outputs that have no name are paired by their shapes.
    const bool may_repeat = source.name.empty() && side == Side::output;
    const bool fills_the_rest = source.name.empty() && source.generator;
    if (!names.insert(fills_the_rest ? "=" : source.name).second && !may_repeat) {
      fail("'{}' is for the same {} as an earlier one. Give each its own NAME=.", source.as_typed(),
           name_of(side));
    }
  }
  return sources;
}

ListedSource list_reference(const std::string& text) {
  ListedSource source{{.text = text}, find_dumped_case(text)};
  const TensorFolder listing = list_tensors(source.path);
  if (!is_bundle(source.path)) source.samples = sample_folders(listing);
  for (const fs::path& path : source.samples.empty() ? Paths{source.path} : source.samples) {
    note_tensor_files(path);
    check_path(path, Side::input);
    check_path(path, Side::output);
  }
  return source;
}

// Checks the files that are named after an input, and says whether there are any.
bool check_named_files(const fs::path& folder, const std::vector<TensorInfo>& inputs) {
  std::set<std::string> names;
  for (const TensorInfo& input : inputs) names.insert(clean_name(input.name));
  Paths files = list_tensors(folder).files;
  std::erase_if(files, [&](const fs::path& file) {
    return !names.contains(clean_name(file.stem().string()));
  });
  for (const fs::path& file : files) check_readable(file);
  return !files.empty();
}

void check_name(std::string_view flag, const std::string& name,
                const std::vector<TensorInfo>& known) {
  const auto has_it = [&](const TensorInfo& info) { return info.name == name; };
  // With no model loaded, each case has a better error than this.
  if (name.empty() || known.empty() || std::any_of(known.begin(), known.end(), has_it)) return;
  fail("{}: no model has '{}'. The names are {}.", flag, name, quoted_names(known));
}

void check_names(const InputSettings& settings, const ModelInfo& known) {
  for (const Source& input : settings.inputs) check_name("--input", input.name, known.inputs);
  for (const auto& [name, shape] : settings.shape_sets[0])
    check_name("--shape", name, known.inputs);
  for (const Source& expect : settings.expects) {
    const auto maps_to_it = [&](const auto& pair) { return pair.second == expect.name; };
    if (std::none_of(settings.map.begin(), settings.map.end(), maps_to_it)) {
      check_name("--expect", expect.name, known.outputs);
    }
  }
}

// Those of the first source that has any.
std::vector<std::string> common_samples(const SampleSet& set) {
  const ListedSource* first = nullptr;
  const auto check = [&](const ListedSource& source) {
    if (source.samples.empty()) return;
    if (first == nullptr) first = &source;
    if (source.samples.size() == first->samples.size()) return;
    fail("{} holds {} samples, but {} holds {}. They must hold as many.", first->text,
         first->samples.size(), source.text, source.samples.size());
  };
  std::for_each(set.inputs.begin(), set.inputs.end(), check);
  std::for_each(set.expects.begin(), set.expects.end(), check);
  if (set.reference) check(*set.reference);
  std::vector<std::string> names;
  for (const fs::path& sample : first != nullptr ? first->samples : Paths{}) {
    names.push_back(
        dumped_sample_name(sample).value_or(sample.lexically_relative(first->path).string()));
  }
  return names;
}

}  // namespace

SampleSet list_samples(const InputSettings& settings, const ModelInfo& known) {
  SampleSet set{.settings = settings, .known_inputs = known.inputs};
  set.inputs = list_all(settings.inputs, Side::input, set.notes);
  set.expects = list_all(settings.expects, Side::output, set.notes);
  if (settings.reference_dir) set.reference = list_reference(*settings.reference_dir);
  check_names(settings, known);
  for (ListedSource& source : set.inputs) {
    if (os::is_folder(source.path) && source.samples.empty() && !is_bundle(source.path) &&
        !check_named_files(source.path, known.inputs)) {
      add_samples(source, Side::input, known.inputs, set.notes);
    }
  }
  if (set.reference) check_named_files(set.reference->path, known.inputs);
  leave_out_unreadable(set);
  set.samples = common_samples(set);
  check_stream_flags(set, known);
  return set;
}

}  // namespace nngauge
