// A dump is a folder with one subfolder for each case: its tensors, and a manifest.json.
#pragma once

#include <filesystem>

#include "inputs/bundle.h"

namespace nngauge {

enum class DumpFormat : std::uint8_t { npy, raw, text };
constexpr auto enum_names(DumpFormat) { return std::array{"npy", "raw", "text"}; }

// Writes one case and returns its subfolder. That is named after `case_name`, made safe; the caller
// keeps these names distinct. An earlier dump there is replaced as a whole; all else is refused.
std::filesystem::path write_dump(const std::filesystem::path& folder, std::string_view case_name,
                                 const std::filesystem::path& model, const Feed& feed,
                                 const std::vector<Tensor>& outputs, DumpFormat format);

// True for a case's subfolder.
bool is_dump(const std::filesystem::path& path);

// For a folder of dumped cases, the only case; several are a UserError. Any other path stays.
std::filesystem::path find_dumped_case(const std::filesystem::path& path);

Bundle read_dump(const std::filesystem::path& case_folder, Side side);

}  // namespace nngauge
