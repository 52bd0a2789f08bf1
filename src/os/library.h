#pragma once

#include <filesystem>

namespace nngauge::os {

// Loads a shared object for the rest of the process's life, since runtimes leave threads behind,
// and returns one of its symbols. Throws a UserError with the loader's reason.
void* load_symbol(const std::filesystem::path& library, const char* name);

}  // namespace nngauge::os
