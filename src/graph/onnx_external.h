#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/protobuf.h"

namespace nngauge {

// The files that hold the data of those `tensors` that are stored outside the model, each once.
// Refuses a file that is missing, too short, or outside the model's folder.
std::vector<std::string> external_files(const std::vector<formats::ProtoMessage>& tensors,
                                        const std::filesystem::path& model);

}  // namespace nngauge
