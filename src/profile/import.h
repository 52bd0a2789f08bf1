// Profiles that an NPU's own profiler wrote: CANN Kit's on a phone, or Ascend's.
#pragma once

#include <filesystem>

#include "profile/profile.h"
#include "profile/table.h"

namespace nngauge {

inline constexpr std::size_t max_profile_bytes = std::size_t{512} << 20U;

// One for each model and chip of a CSV file, or of those that a folder holds at any depth. CANN
// Kit's *_op.csv and *_model.csv are read together, whichever is named.
std::vector<Profile> import_profiles(const std::filesystem::path& csv_or_dir);

// The CSV files below a folder that hold a profile, in order of path.
std::vector<std::filesystem::path> profile_files(const std::filesystem::path& dir);

// Makes a profile from one table alone, as if its rows had one owner.
Profile profile_of(const Table& table);

}  // namespace nngauge
