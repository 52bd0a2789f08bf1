// The user's files that a job reads. None of them may be written by it, or change under it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/bytes.h"

namespace nngauge::os {

// What changes whenever a file's content may have.
struct FileStamp {
  std::pair<std::uint64_t, std::uint64_t> identity;  // Its device and inode.
  std::int64_t size = 0;
  std::int64_t written_ns = 0;
  std::int64_t changed_ns = 0;

  bool operator==(const FileStamp&) const = default;
};
// Empty where there is no regular file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

// A job would write what it reads. Unlike a UserError, it is never taken for a case's fault.
struct WritesItsInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// While one lives, it is told of what this thread reads, and threads that have none of their own.
class JobFiles {
 public:
  // Reading one of the `destinations` throws WritesItsInput, before anything is measured on it.
  explicit JobFiles(const std::vector<std::string>& destinations);
  ~JobFiles();
  JobFiles(const JobFiles&) = delete;
  JobFiles& operator=(const JobFiles&) = delete;

  // Those that are no longer what was first read, under the names by which they were.
  [[nodiscard]] std::vector<std::string> changed() const;

 private:
  friend void note_input(const std::filesystem::path& path);
  friend void require_unchanged(const std::filesystem::path& path);
  friend void require_unread(const std::filesystem::path& path);

  std::vector<FileStamp> destinations_;
  std::map<std::string, FileStamp> read_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> identities_;
  unsigned zeroed_before_;
};

// For a file that the job will read, or have read by a runtime.
void note_input(const std::filesystem::path& path);
// map_file, for a file of the user's.
Bytes map_input(const std::filesystem::path& path);

// What is said of a file that changed.
std::string change_text(const std::string& path);

// Both throw a UserError.
void require_unchanged(const std::filesystem::path& path);
void require_unread(const std::filesystem::path& path);

// From now on, a mapped file that is cut short reads as zeros where it would end the process.
// JobFiles::changed tells of it.
void survive_cut_files();

}  // namespace nngauge::os
