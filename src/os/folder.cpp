#include "os/folder.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace nngauge::os {

namespace fs = std::filesystem;

namespace {

// Sorts as people count: each number is preceded by its length.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    std::size_t length = 1;
    if (is_digit(name[0])) {
      name.remove_prefix(std::min(name.find_first_not_of('0'), name.size()));
      length = std::min(name.find_first_not_of("0123456789"), name.size());
      key += {'0', static_cast<char>(length)};
    }
    key += lower_case(name.substr(0, length));
    name.remove_prefix(length);
  }
  return key;
}

}  // namespace

Listing list_folder(const fs::path& folder) {
  std::vector<std::pair<std::string, fs::path>> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with('.')) entries.emplace_back(natural_key(name), entry->path());
  }
  if (error) fail("{}: cannot read it: {}. Check the path.", folder.string(), error.message());
  std::sort(entries.begin(), entries.end());
  Listing listing;
  for (const auto& [key, path] : entries) {
    (is_folder(path) ? listing.folders : listing.files).push_back(path);
  }
  return listing;
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace nngauge::os
