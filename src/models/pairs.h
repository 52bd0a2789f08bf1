#pragma once

#include <map>
#include <optional>
#include <string>

namespace nngauge {

struct ModelPair {
  std::optional<std::string> old_file;
  std::optional<std::string> new_file;
};

// Of two models, or of two folders. Models belong together where their paths below the folders are
// the same, and that path is the key.
std::map<std::string, ModelPair> pair_models(const std::string& old_path,
                                             const std::string& new_path);

}  // namespace nngauge
