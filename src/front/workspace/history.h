// Jobs that have ended, and the files in which they are kept.
#pragma once

#include <filesystem>

#include "result/result.h"

namespace nngauge::workspace {

enum class JobState : std::uint8_t { queued, running, done, failed, cancelled };
constexpr auto enum_names(JobState) {
  return std::array{"queued", "running", "done", "failed", "cancelled"};
}

struct Job {
  std::string id;  // Sorts by time.
  JobState state = JobState::queued;
  std::string command;
  std::string command_line;
  std::string started;
  std::vector<std::string> models;
  double progress = 0;
  std::string doing;
  std::optional<std::string> error;
  std::optional<Message> cause;  // The error, with its code.
  bool has_result = false;       // A cancelled job may have one too.
  bool well = false;
  bool has_dump = false;
  std::optional<std::string> workbook;  // The path of the one that it wrote.

  void fail_with(const Message& message);
};
NNGAUGE_JSON_DECLARE(Job);

std::filesystem::path result_file(const std::string& id);
std::filesystem::path dump_folder_of(const std::string& id);
std::filesystem::path workbook_of(const std::string& id);

// Whether a Result or a record of that job is in the folder.
bool has_ended(const std::string& id);

Job job_with_result(const std::string& id, const Result& result);

// Keeps a job that failed, or that was cancelled before it had a Result.
void write_record(const Job& job);

// The jobs that have ended, the oldest first. No Result is read, so one that has a Result has no
// `command` yet.
std::vector<Job> list_history();

// A file that cannot be read gives a failed job that says so.
Job read_job(const std::string& id);

}  // namespace nngauge::workspace
