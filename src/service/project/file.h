// A project file as it is written, before its keys mean anything.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace nngauge {

inline constexpr const char* project_file_name = "nngauge.toml";

struct ProjectKey {
  std::string name;
  std::size_t line = 0;
  std::optional<bool> truth;
  std::vector<std::string> values;  // As they would be typed.
  bool is_table = false;            // Its values are then NAME=VALUE.
};

struct ProjectTable {
  std::vector<ProjectKey> keys;
  ProjectKey match;  // Of a [[model]].
};

struct ProjectFile {
  std::filesystem::path path;
  ProjectTable top;
  std::vector<ProjectTable> models;

  // "nngauge.toml, line 3"
  [[nodiscard]] std::string place(std::size_t line) const;
  // "." for the working directory.
  [[nodiscard]] std::filesystem::path folder() const;
};

// A fault is a UserError with its line.
ProjectFile read_project_file(const std::filesystem::path& path);

// Whether it has that name, in any letter case.
bool is_project_file(const std::filesystem::path& file);
std::optional<std::filesystem::path> project_file_in(const std::filesystem::path& folder);

}  // namespace nngauge
