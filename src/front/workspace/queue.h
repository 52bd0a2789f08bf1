// Runs jobs one at a time, on a thread of its own, and keeps their Results as files.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>

#include "os/threads.h"
#include "result/result.h"
#include "service/request.h"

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
  bool has_result = false;  // A cancelled job may have one too.
  bool well = false;
  bool has_dump = false;
  std::optional<std::string> workbook;  // The path of the one that it wrote.
};
NNGAUGE_JSON_DECLARE(Job);

// What a job leaves beside its Result.
struct Extras {
  bool dump = false;
  bool workbook = false;
};

// All methods may be called from any thread.
class Queue {
 public:
  // Earlier Results in the folder become finished jobs. With `one_process` jobs use no workers, and
  // those that an earlier process left unfinished go on.
  explicit Queue(bool one_process);
  // Cancels what has not finished.
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  Job submit(Arguments arguments, Extras extras);
  void cancel(const std::string& id);
  // The newest first.
  [[nodiscard]] std::vector<Job> jobs() const;

  // An unknown id, and a job that has no such thing, are UserErrors.
  [[nodiscard]] Result result(const std::string& id) const;
  [[nodiscard]] std::filesystem::path dump_folder(const std::string& id) const;

 private:
  struct Entry {
    Job job;
    Request request;
    bool writes_workbook = false;
    bool cancelled = false;
  };

  const Job& enqueue(const std::string& id, Request request, bool writes_workbook);
  void take_up_unfinished();
  [[nodiscard]] Result run(const Entry& entry, const Control& control) const;
  void work();
  void carry_out(Entry& entry);
  [[nodiscard]] Job job(const std::string& id) const;

  bool one_process_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> waiting_;
  bool closing_ = false;
  std::optional<os::JobThread> thread_;
};

}  // namespace nngauge::workspace
