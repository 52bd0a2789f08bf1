#pragma once

#include <filesystem>
#include <string>

namespace nngauge {

// As sha256, but it reads the file piece by piece, so a large one takes no memory.
std::string sha256_of_file(const std::filesystem::path& file);

}  // namespace nngauge
