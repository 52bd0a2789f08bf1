#include "inputs/sample_folders.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "inputs/tensor_file.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr int max_depth = 4;  // It also ends a circle of links.

bool is_picture(const fs::path& file) { return known_kind(file) == FileKind::image; }

// The files of the commonest kind. Text files beside pictures or sounds are their labels, however
// many.
Paths sample_files(const TensorFolder& listing) {
  std::map<FileKind, Paths> kinds;
  for (const fs::path& file : listing.files) kinds[*known_kind(file)].push_back(file);
  if (kinds.empty()) return listing.other_files;
  if ((kinds.contains(FileKind::image) || kinds.contains(FileKind::sound)) && kinds.size() == 2)
    kinds.erase(FileKind::text);
  Paths most;
  for (const auto& [kind, files] : kinds) {
    if (files.size() > most.size()) most = files;
  }
  return most;
}

// The subfolder `images` where `labels` or the like stands beside it, as in YOLO's sets.
std::optional<fs::path> labelled_pictures(const Paths& folders) {
  std::optional<fs::path> pictures;
  bool has_labels = false;
  for (const fs::path& folder : folders) {
    const std::string name = lower_case(folder.filename().string());
    if (name == "images") pictures = folder;
    has_labels = has_labels || name == "labels" || name == "masks" || name == "annotations";
  }
  return has_labels ? pictures : std::nullopt;
}

void add_pictures(const fs::path& folder, int depth, Paths& pictures) {
  if (depth > max_depth || is_bundle(folder)) return;
  const TensorFolder listing = list_tensors(folder);
  if (const auto inner = labelled_pictures(listing.folders))
    return add_pictures(*inner, depth + 1, pictures);
  std::copy_if(listing.files.begin(), listing.files.end(), std::back_inserter(pictures),
               is_picture);
  for (const fs::path& inner : listing.folders) add_pictures(inner, depth + 1, pictures);
}

// Whether each subfolder is one sample. Among the pictures of a class, one may have an input's name
// by chance.
bool are_samples(const Paths& folders, const std::vector<TensorInfo>& inputs) {
  std::set<std::string> names;
  for (const TensorInfo& input : inputs) names.insert(clean_name(input.name));
  std::size_t with_picture = 0;
  for (const fs::path& folder : folders) {
    if (is_bundle(folder)) return true;
    Paths named = list_tensors(folder).files;
    std::erase_if(named, [&](const fs::path& file) {
      return !names.contains(clean_name(file.stem().string()));
    });
    if (!std::all_of(named.begin(), named.end(), is_picture)) return true;
    with_picture += named.empty() ? 0 : 1;
  }
  return 2 * with_picture > folders.size();
}

// The files in subfolders that sort samples, as by their class, and are not each one sample.
Paths sorted_samples(const fs::path& root, const TensorFolder& listing,
                     const std::vector<TensorInfo>& inputs) {
  const bool is_labelled = labelled_pictures(listing.folders).has_value();
  const auto is_text = [](const fs::path& file) { return known_kind(file) == FileKind::text; };
  // Text beside folders of pictures names their classes.
  if (!is_labelled && !std::all_of(listing.files.begin(), listing.files.end(), is_text)) return {};
  if (!is_labelled && are_samples(listing.folders, inputs)) return {};
  Paths pictures;
  add_pictures(root, 0, pictures);
  Paths others;
  for (const fs::path& folder : sample_folders(listing)) {
    const Paths files = sample_files(list_tensors(folder));
    std::remove_copy_if(files.begin(), files.end(), std::back_inserter(others), is_picture);
  }
  const std::size_t rivals = std::max(others.size(), listing.files.size() / 2);
  return is_labelled || pictures.size() >= rivals ? pictures : others;
}

}  // namespace

Paths sample_folders(const TensorFolder& listing) {
  Paths folders = listing.folders;
  if (std::any_of(folders.begin(), folders.end(), is_bundle)) {
    std::erase_if(folders, [](const fs::path& folder) { return !is_bundle(folder); });
    return folders;
  }
  std::erase_if(folders, [](const fs::path& folder) { return list_tensors(folder).files.empty(); });
  return listing.files.empty() ? folders : Paths{};
}

Paths find_samples(const ListedSource& source, Side side, const std::vector<TensorInfo>& inputs,
                   Notes& notes) {
  const TensorFolder listing = list_tensors(source.path);
  const Paths folders = sample_folders(listing);
  Paths samples = side == Side::input ? sorted_samples(source.path, listing, inputs) : Paths();
  const bool of_pictures = !samples.empty() && is_picture(samples[0]);
  if (source.name.empty() && !of_pictures && samples.size() <= folders.size()) samples = folders;
  if (!samples.empty()) return samples;

  samples = sample_files(listing);
  if (const std::size_t left = listing.files.size() + listing.other_files.size() - samples.size()) {
    notes.emplace_back(
        fmt::format("{}: files of another kind are no samples ({} left out)", source.text, left));
  }
  if (!listing.folders.empty() && !samples.empty()) {
    notes.emplace_back(fmt::format("{}: its own files are the samples, and not its {} subfolder(s)",
                                   source.text, listing.folders.size()));
  }
  return samples;
}

}  // namespace nngauge
