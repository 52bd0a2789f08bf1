// Finds a sample's labels by its name, whatever the letter case, the extension and the folders.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace nngauge {

template <class Value>
class BySample {
 public:
  // Gives the value for this file, to be filled in.
  Value& add(const std::string& file) {
    const auto [entry, is_new] = values_.try_emplace(plain(file).string());
    if (is_new) {
      for (const std::string& key : keys_of(file)) files_[key].insert(entry->first);
    }
    return entry->second;
  }

  // Null if it has none. `source` names the labels in a message.
  [[nodiscard]] const Value* find(const std::string& sample, const std::string& source,
                                  bool in_its_folder = false) const {
    std::vector<std::string> keys = keys_of(sample);
    if (in_its_folder) keys.resize(2);
    for (const std::string& key : keys) {
      const auto found = files_.find(key);
      if (found == files_.end()) continue;
      if (found->second.size() == 1) return &values_.at(*found->second.begin());
      fail("{}: both {} and {} could be for the sample {}. Give the files distinct names.", source,
           *found->second.begin(), *found->second.rbegin(), sample);
    }
    return nullptr;
  }

  // The only one, for a sample that comes from no folder and so has no name to go by.
  [[nodiscard]] const Value* only() const {
    return values_.size() == 1 ? &values_.begin()->second : nullptr;
  }

  [[nodiscard]] bool empty() const { return values_.empty(); }

 private:
  static std::filesystem::path plain(const std::string& file) {
    std::string text = lower_case(file);
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
  }

  // From the most exact to the least.
  static std::vector<std::string> keys_of(const std::string& file) {
    const std::filesystem::path path = plain(file);
    const std::filesystem::path folder = path.parent_path().filename();
    return {folder / path.filename(), folder / path.stem(), path.filename(), path.stem()};
  }

  std::map<std::string, Value> values_;
  std::map<std::string, std::set<std::string>> files_;  // By key.
};

}  // namespace nngauge
