#include "inputs/sources.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "inputs/dump.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

void check_path(const fs::path& path, Side side) {
  if (is_bundle(path)) {
    read_bundle(path, side, {});
  } else if (!is_folder(path)) {
    check_readable(path);
  }
}

// ONNX's test sets, or else subfolders where the folder has no tensor file of its own.
Paths sample_folders(const Listing& listing) {
  Paths folders = listing.folders;
  if (std::any_of(folders.begin(), folders.end(), is_bundle)) {
    std::erase_if(folders, [](const fs::path& folder) { return !is_bundle(folder); });
    return folders;
  }
  std::erase_if(folders, [](const fs::path& folder) { return list_folder(folder).files.empty(); });
  return listing.files.empty() ? folders : Paths{};
}

// The files of the commonest kind, which leaves out a list of labels among photos.
Paths sample_files(const Listing& listing) {
  std::map<FileKind, Paths> kinds;
  for (const fs::path& file : listing.files) kinds[*known_kind(file)].push_back(file);
  if (kinds.empty()) return listing.other_files;
  Paths most;
  for (const auto& [kind, files] : kinds) {
    if (files.size() > most.size()) most = files;
  }
  return most;
}

void list_samples(Source& source, Side side, Notes& notes) {
  const Listing listing = list_folder(source.path);
  if (source.name.empty()) source.samples = sample_folders(listing);
  if (source.samples.empty()) {
    source.samples = sample_files(listing);
    const std::size_t left =
        listing.files.size() + listing.other_files.size() - source.samples.size();
    if (left > 0) {
      notes.push_back(
          fmt::format("{}: files of another kind are no samples ({} left out)", source.text, left));
    }
  }
  if (source.samples.empty()) fail("{}: it holds no tensor file. Check the path.", source.text);
  for (const fs::path& sample : source.samples) check_path(sample, side);
}

Source parse_source(const std::string& flag, Side side, Notes& notes) {
  Source source{.text = flag};
  std::error_code ignored;
  // A path may hold '=' too.
  if (const auto equals = flag.rfind('=');
      equals != std::string::npos && !fs::exists(flag, ignored)) {
    source = {flag.substr(0, equals), flag.substr(equals + 1)};
  }
  if (source.text.empty()) fail("'{}' names no file. Write [NAME=]FILE.", flag);
  if (side == Side::input) source.generator = parse_generator(source.text);
  if (source.generator) return source;
  source.path = find_dumped_case(source.text);
  if (!source.name.empty() && is_folder(source.path) && is_bundle(source.path)) {
    fail("{}: this folder names its own tensors. Leave out '{}='.", source.text, source.name);
  }
  check_path(source.path, side);
  if (is_folder(source.path) && !is_bundle(source.path) &&
      (side == Side::output || !source.name.empty())) {
    list_samples(source, side, notes);
  }
  return source;
}

std::vector<Source> parse_all(const std::vector<std::string>& flags, Side side, Notes& notes) {
  std::vector<Source> sources;
  std::set<std::string> names;
  for (const std::string& flag : flags) {
    const Source& source = sources.emplace_back(parse_source(flag, side, notes));
    // Expected outputs that have no name are paired by their shapes.
    const bool may_repeat = source.name.empty() && side == Side::output;
    const bool fills_the_rest = source.name.empty() && source.generator;
    if (!names.insert(fills_the_rest ? "=" : source.name).second && !may_repeat) {
      fail("'{}' is for the same {} as an earlier one. Give each its own NAME=.", flag,
           name_of(side));
    }
  }
  return sources;
}

Source parse_reference(const std::string& text) {
  Source source{.text = text, .path = find_dumped_case(text)};
  const Listing listing = list_folder(source.path);
  if (!is_bundle(source.path)) source.samples = sample_folders(listing);
  for (const fs::path& path : source.samples.empty() ? Paths{source.path} : source.samples) {
    check_path(path, Side::input);
    check_path(path, Side::output);
  }
  return source;
}

// Checks the files that are named after an input, and says whether there are any.
bool check_named_files(const fs::path& folder, const std::vector<TensorInfo>& inputs) {
  std::set<std::string> names;
  for (const TensorInfo& input : inputs) names.insert(clean_name(input.name));
  Paths files = list_folder(folder).files;
  std::erase_if(files, [&](const fs::path& file) {
    return !names.contains(clean_name(file.stem().string()));
  });
  for (const fs::path& file : files) check_readable(file);
  return !files.empty();
}

}  // namespace

Sources parse_sources(const DataRequest& request) {
  Sources sources{.request = request, .shape_sets = parse_shape_sets(request.shapes)};
  sources.inputs = parse_all(request.inputs, Side::input, sources.notes);
  sources.expects = parse_all(request.expects, Side::output, sources.notes);
  if (request.reference_dir) sources.reference = parse_reference(*request.reference_dir);
  return sources;
}

void settle_input_folders(Sources& sources) {
  for (Source& source : sources.inputs) {
    if (is_folder(source.path) && source.samples.empty() && !is_bundle(source.path) &&
        !check_named_files(source.path, sources.known_inputs)) {
      list_samples(source, Side::input, sources.notes);
    }
  }
  if (sources.reference) check_named_files(sources.reference->path, sources.known_inputs);
  const auto lists = sample_lists(sources);
  for (const Source* list : lists) {
    if (list->samples.size() != lists[0]->samples.size()) {
      fail("{} holds {} samples, but {} holds {}. They must hold as many.", lists[0]->text,
           lists[0]->samples.size(), list->text, list->samples.size());
    }
  }
}

std::vector<const Source*> sample_lists(const Sources& sources) {
  std::vector<const Source*> lists;
  lists.reserve(sources.inputs.size() + sources.expects.size() + 1);
  for (const Source& source : sources.inputs) lists.push_back(&source);
  for (const Source& source : sources.expects) lists.push_back(&source);
  if (sources.reference) lists.push_back(&*sources.reference);
  std::erase_if(lists, [](const Source* source) { return source->samples.empty(); });
  return lists;
}

}  // namespace nngauge
