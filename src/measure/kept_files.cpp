#include "measure/kept_files.h"

#include "os/files.h"

namespace nngauge {
namespace fs = std::filesystem;

std::vector<KeptFile> collect_files(const std::vector<Artifact>& artifacts) {
  std::vector<KeptFile> files;
  for (const auto& [kind, path] : artifacts) {
    if (!fs::is_directory(path)) {
      files.push_back({kind, fs::path(path).filename(), os::map_file(path)});
      continue;
    }
    for (const fs::path& file : fs::recursive_directory_iterator(path)) {
      if (fs::is_regular_file(file)) {
        files.push_back({kind, file.lexically_relative(path), os::map_file(file)});
      }
    }
  }
  return files;
}

fs::path place_below(const fs::path& folder, const std::string& name) {
  const fs::path relative = fs::path(name).lexically_normal();
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
    fail("{}: this file lies outside its folder. Move it beside the model.", name);
  }
  std::error_code ignored;  // Writing the file gives the cause.
  fs::create_directories((folder / relative).parent_path(), ignored);
  return folder / relative;
}

std::vector<std::string> write_files(const std::vector<KeptFile>& files, std::string_view kind,
                                     const fs::path& folder) {
  std::vector<std::string> paths;
  for (const KeptFile& file : files) {
    if (file.kind != kind) continue;
    os::write_file(paths.emplace_back(place_below(folder, file.name)), file.content.text());
  }
  return paths;
}

}  // namespace nngauge
