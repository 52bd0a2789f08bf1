// A job that waits or runs is kept in a folder, so that the next start can take it up.
#pragma once

#include <filesystem>
#include <optional>

#include "os/descriptor.h"
#include "service/flags.h"

namespace nngauge::workspace {

// What a job leaves beside its Result.
struct Extras {
  bool dump = false;
  bool workbook = false;
};

struct Submission {
  Arguments arguments;
  Extras extras;
};

// It locks its folder, so that a second server in the same place leaves the job alone.
class Unfinished {
 public:
  // Empty if the id is taken.
  static std::optional<Unfinished> create(const std::string& id, const Submission& submission);
  // Those that no living process holds, the oldest first.
  static std::vector<Unfinished> abandoned();

  [[nodiscard]] std::string id() const { return folder_.filename(); }
  // The job's journal may go here too.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] Submission submission() const;

  void mark_begun() const;
  [[nodiscard]] bool has_begun() const;
  void remove() const;

 private:
  explicit Unfinished(std::filesystem::path folder);
  [[nodiscard]] bool lock() const;

  std::filesystem::path folder_;
  os::Descriptor descriptor_;
};

}  // namespace nngauge::workspace
