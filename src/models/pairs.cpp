#include "models/pairs.h"

#include "base/error.h"
#include "models/find.h"
#include "os/folder.h"

namespace nngauge {

namespace fs = std::filesystem;

std::map<std::string, ModelPair> pair_models(const std::string& old_path,
                                             const std::string& new_path) {
  if (os::is_folder(old_path) != os::is_folder(new_path)) {
    fail("{} and {}: one is a folder and one is not. Give two models, or two folders.", old_path,
         new_path);
  }
  const auto old_files = find_models({old_path});
  const auto new_files = find_models({new_path});
  if (!os::is_folder(old_path)) return {{fs::path(new_path).filename(), {old_path, new_path}}};
  std::map<std::string, ModelPair> pairs;
  for (const fs::path file : old_files) pairs[file.lexically_relative(old_path)].old_file = file;
  for (const fs::path file : new_files) pairs[file.lexically_relative(new_path)].new_file = file;
  if (pairs.size() == old_files.size() + new_files.size()) {
    fail("{} and {} have no model of the same name. Give the two models themselves.", old_path,
         new_path);
  }
  return pairs;
}

}  // namespace nngauge
