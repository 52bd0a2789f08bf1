#include "inputs/folder.h"

#include <algorithm>
#include <map>

#include "backend/formats.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/tensor_file.h"
#include "os/job_files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// The model's name, then without one mark, then without more and more of them from the end.
std::vector<std::string> model_names(const fs::path& model) {
  const std::string stem = model_stem(model);
  const auto words = split(stem, '_');
  std::vector<std::string> names{stem};
  std::vector<std::string> barer;
  std::string bare = stem;
  for (std::size_t i = words.size() - 1; i > 0; --i) {
    constexpr std::array marks{"quant", "fp16", "int8", "qat", "sym"};
    if (std::find(marks.begin(), marks.end(), lower_case(words[i])) == marks.end()) continue;
    const auto start = static_cast<std::size_t>(words[i].data() - stem.data()) - 1;
    names.push_back(std::string(stem).erase(start, words[i].size() + 1));
    barer.push_back(bare.erase(start, words[i].size() + 1));
  }
  names.insert(names.end(), barer.begin(), barer.end());
  return names;
}

using Index = std::map<std::string, Paths>;  // By clean stem.

fs::path find_file(const Index& index, const std::string& stem) {
  const auto entry = index.find(clean_name(stem));
  if (entry == index.end()) return {};
  Paths found = entry->second;
  const auto inexact = [&](const fs::path& file) { return file.stem() != stem; };
  if (!std::all_of(found.begin(), found.end(), inexact)) std::erase_if(found, inexact);
  if (found.size() > 1) {
    fail("{} and {} are both named for '{}'. Remove one.", found[0].string(), found[1].string(),
         stem);
  }
  return found[0];
}

}  // namespace

TensorFolder list_tensors(const fs::path& folder) {
  const os::Listing listing = os::list_folder(folder);
  TensorFolder sorted{.folders = listing.folders};
  // A log beside tensor files or subfolders is seldom a tensor itself.
  const auto is_log = [](const fs::path& file) {
    return lower_case(file.extension().string()) == ".log";
  };
  const bool logs_count =
      listing.folders.empty() && std::all_of(listing.files.begin(), listing.files.end(), is_log);
  for (const fs::path& file : listing.files) {
    const bool is_tensor = known_kind(file) && !format_of(file) && (logs_count || !is_log(file));
    (is_tensor ? sorted.files : sorted.other_files).push_back(file);
  }
  return sorted;
}

void note_tensor_files(const fs::path& path) {
  for (const fs::path& file : os::is_folder(path) ? list_tensors(path).files : Paths{path})
    os::note_input(file);
}

std::string model_stem(const fs::path& model) {
  const fs::path stem = bare_name(model);
  return lower_case(stem.extension().string()) == ".ncnn" ? stem.stem() : stem;
}

Paths match_files(const Paths& files, const std::vector<TensorInfo>& tensors,
                  const fs::path& model) {
  Index index;
  for (const fs::path& file : files) index[clean_name(file.stem().string())].push_back(file);
  std::vector<std::string> prefixes;
  if (!model.empty()) prefixes = model_names(model);
  for (std::string& prefix : prefixes) prefix += '_';
  prefixes.emplace_back();

  Paths matched;
  for (const TensorInfo& tensor : tensors) {
    fs::path file;
    for (const std::string& prefix : prefixes) {
      if (file.empty()) file = find_file(index, prefix + tensor.name);
    }
    const auto earlier = std::find(matched.begin(), matched.end(), file);
    if (!file.empty() && earlier != matched.end()) {
      fail("{}: both '{}' and '{}' claim this file. Give each its own, as NAME=FILE.",
           file.string(), tensors[static_cast<std::size_t>(earlier - matched.begin())].name,
           tensor.name);
    }
    matched.push_back(file);
  }
  return matched;
}

}  // namespace nngauge
