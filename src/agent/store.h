// The parcels that a device has been sent.
#pragma once

#include <filesystem>

#include "agent/errand.h"

namespace nngauge::agent {

// The parcel appears whole or not at all. A file that arrived damaged is a UserError.
void take_in(const Parcel& parcel, const std::filesystem::path& root);

// Its folder, which then counts as used.
std::filesystem::path use_parcel(const std::string& id, const std::filesystem::path& root);

// Clears out what was left or has not been used for longest, and gives the ids of what stays.
std::vector<std::string> tidy_store(const std::filesystem::path& root);

}  // namespace nngauge::agent
