// Failures here are UserErrors that name the path and the system's reason.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/bytes.h"

namespace nngauge::os {

// The whole of a regular file, mapped and not copied.
Bytes map_file(const std::filesystem::path& path);

// `path` holds either what it held before or all of `content`, whenever the process may die.
// It keeps its mode. A device or a pipe, such as /dev/stdout, is written in place.
void write_file(const std::filesystem::path& path, std::string_view content);
// In the same way, and piece by piece.
void copy_file(const std::filesystem::path& from, const std::filesystem::path& path);

// Fails now if write_file would be refused later.
void check_writable(const std::filesystem::path& path);

// Removes the entries that were written or used longest ago, until the others fit into
// `max_bytes`. Those of the last six hours stay, since a running job may need them.
void prune_folder(const std::filesystem::path& folder, std::uintmax_t max_bytes);

// A private folder below $TMPDIR, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// The file that holds this code: the program, or the library inside an app.
std::filesystem::path own_binary();

// Where the plug-ins, the page and the converters' scripts are.
inline std::filesystem::path own_folder() { return own_binary().parent_path() / "lib/nngauge"; }

// In the folders of $NNGAUGE_PLUGIN_DIR, which colons separate, and then in own_folder.
std::optional<std::filesystem::path> find_own_file(const std::string& name);

// $NNGAUGE_CACHE, or nngauge in the user's cache. It may not exist yet.
std::filesystem::path cache_folder();

}  // namespace nngauge::os
