// Copies converted models to the user's folder, where no file of the user's is ever replaced.
#pragma once

#include <filesystem>
#include <vector>

namespace nngauge {

// Makes the folder. Fails unless a model of that name could be delivered: the place is free, or
// holds what an earlier delivery put there, or `overwrite` is set.
void check_delivery(const std::filesystem::path& place, bool overwrite);

// Returns the new path of the first file.
std::filesystem::path deliver_files(const std::vector<std::filesystem::path>& files,
                                    const std::filesystem::path& folder, bool overwrite);

}  // namespace nngauge
