// Which models a table of a project file is for.
#pragma once

#include "service/project/file.h"

namespace nngauge {

// As in a shell, but `*` passes over `/` too, and a folder stands for all below it.
bool matches(std::string pattern, const std::string& path);

// A pattern that matches just this text.
std::string literal_pattern(const std::string& text);

// As a pattern of the file would name it.
std::string path_from(const ProjectFile& file, const std::filesystem::path& path);

// A table with no pattern, and a pattern that matches nothing, are UserErrors with their line.
// Those that match none of the job's `paths` may be for other models of the project.
void check_patterns(const ProjectFile& file, const std::vector<std::string>& paths);

// The file's name without its extension, and without what marks a port or a variant, as `_int8`.
std::string network_stem(const std::filesystem::path& model);

}  // namespace nngauge
