// What a runtime wrote, as values that outlive its folder and can leave its device.
#pragma once

#include <filesystem>

#include "backend/host.h"

namespace nngauge {

struct KeptFile {
  std::string kind;
  std::string name;  // A relative path.
  Bytes content;
};

std::vector<KeptFile> collect_files(const std::vector<Artifact>& artifacts);

// Writes those of `kind`, and returns their paths. With none, the folder is not made.
std::vector<std::string> write_files(const std::vector<KeptFile>& files, std::string_view kind,
                                     const std::filesystem::path& folder);

// `folder / name`, with the folders on the way made. A name that leads out is a UserError.
std::filesystem::path place_below(const std::filesystem::path& folder, const std::string& name);

}  // namespace nngauge
