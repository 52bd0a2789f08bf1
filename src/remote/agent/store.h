// The file sets that a device has been sent.
#pragma once

#include <filesystem>

#include "remote/agent/protocol.h"

namespace nngauge::agent {

// The file set appears whole or not at all. A file that arrived damaged is a UserError.
void take_in(const FileSet& file_set, const std::filesystem::path& root);

// Where a job's temporary files go. It is made, and then counts as used.
std::filesystem::path use_job_folder(const std::string& job_id, const std::filesystem::path& root);

// Its folder, which then counts as used.
std::filesystem::path use_file_set(const std::string& id, const std::filesystem::path& root);

// Clears out what was left or has not been used for longest, and gives the ids of what
// stays and belongs to no job.
std::vector<std::string> tidy_store(const std::filesystem::path& root);

}  // namespace nngauge::agent
