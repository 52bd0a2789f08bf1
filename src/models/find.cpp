#include "models/find.h"

#include <algorithm>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "os/folder.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

// A shell's `slim.*` names ncnn's weights too.
bool is_weights_of_another(const fs::path& path, const std::vector<std::string>& paths) {
  return std::any_of(paths.begin(), paths.end(), [&](const fs::path& other) {
    const auto format = format_of(other);
    return format && !format->weights_extension.empty() && other.stem() == path.stem() &&
           lower_case(path.extension().string()) == format->weights_extension;
  });
}

void add_models(const fs::path& folder, std::vector<std::string>& models) {
  const os::Listing listing = os::list_folder(folder);
  for (const fs::path& file : listing.files) {
    if (format_of(file)) models.push_back(file);
  }
  for (const fs::path& inner : listing.folders) {
    // A link may lead back up.
    if (!fs::is_symlink(inner)) add_models(inner, models);
  }
}

[[noreturn]] void refuse(Code code, const std::string& path) {
  fail(code, {{"path", path}, {"extensions", join(model_extensions(), ", ")}});
}

}  // namespace

ModelFormat required_format(const std::string& path) {
  if (const auto format = format_of(path)) return *format;
  refuse(Code::not_a_model, path);
}

std::vector<std::string> models_in(const fs::path& folder) {
  std::vector<std::string> models;
  add_models(folder, models);
  return models;
}

std::vector<std::string> find_models(const std::vector<std::string>& paths) {
  std::vector<std::string> models;
  for (const std::string& path : paths) {
    if (os::is_folder(path)) {
      const std::size_t before = models.size();
      add_models(path, models);
      if (models.size() == before) refuse(Code::no_model_in_folder, path);
    } else if (!is_weights_of_another(path, paths)) {
      required_format(path);
      models.push_back(path);
    }
  }
  return models;
}

}  // namespace nngauge
