#pragma once

#include <filesystem>

#include "base/bytes.h"

namespace nngauge::workspace {

// A zip file of the regular files below `folder`, mapped and not held in memory.
Bytes zip_of(const std::filesystem::path& folder);

}  // namespace nngauge::workspace
