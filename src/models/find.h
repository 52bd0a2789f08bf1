// Finds model files.
#pragma once

#include "backend/formats.h"
#include "base/message.h"

namespace nngauge {

// Such a file is a UserError that gives the lines which export it.
void refuse_pytorch_file(const std::string& path);

// A file of no known format is a UserError.
ModelFormat required_format(const std::string& path);

// The models below a folder, in order of path and without hidden entries.
std::vector<std::string> models_in(const std::filesystem::path& folder);

// Files stay as given, and a folder becomes its models. A file of no known format, and a folder
// with no model, are UserErrors.
std::vector<std::string> find_models(const std::vector<std::string>& paths);

// Names the files in those folders that are models of a runtime which nngauge lacks.
Notes models_left_out(const std::vector<std::string>& paths);

}  // namespace nngauge
