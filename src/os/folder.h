#pragma once

#include <filesystem>
#include <vector>

namespace nngauge::os {

using Paths = std::vector<std::filesystem::path>;

// In natural order (2 before 10), without hidden entries.
struct Listing {
  Paths files;
  Paths folders;
};

Listing list_folder(const std::filesystem::path& folder);

// False too where it cannot be looked at; reading it then gives the reason.
bool is_folder(const std::filesystem::path& path);

}  // namespace nngauge::os
