// Runs jobs one at a time, on a thread of its own, and keeps their Results as files.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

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
};
NNGAUGE_JSON_DECLARE(Job);

// All methods may be called from any thread.
class Queue {
 public:
  // Earlier Results in the folder become finished jobs.
  Queue();
  // Cancels what has not finished.
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  // With `dump`, the job's own folder is its --dump.
  Job submit(Request request, bool dump);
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
    bool cancelled = false;
  };

  void work();
  void carry_out(Entry& entry);
  [[nodiscard]] Job job(const std::string& id) const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> waiting_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace nngauge::workspace
