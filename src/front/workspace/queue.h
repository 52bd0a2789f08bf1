// Runs jobs one at a time, on a thread of its own, and keeps their Results as files.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>

#include "front/workspace/history.h"
#include "front/workspace/unfinished.h"
#include "os/threads.h"
#include "service/request.h"

namespace nngauge::workspace {

// All methods may be called from any thread.
class Queue {
 public:
  // Lists the jobs that ended earlier, and takes up those that an earlier process left waiting.
  // With `one_process` jobs use no workers, and one that was left running goes on too.
  explicit Queue(bool one_process);
  // Cancels the job at work. Those that wait are kept for the next start.
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  Job submit(const Submission& submission);
  void cancel(const std::string& id);
  // The newest first. It waits a moment for earlier Results to be read, which happens while no job
  // runs.
  [[nodiscard]] std::vector<Job> jobs() const;

  // An unknown id, and a job that has no such thing, are UserErrors.
  [[nodiscard]] Result result(const std::string& id) const;
  [[nodiscard]] std::filesystem::path dump_folder(const std::string& id) const;

 private:
  struct Entry {
    Job job;
    Request request;
    bool writes_workbook = false;
    std::optional<Unfinished> unfinished;
    bool cancelled = false;
  };

  static Entry entry_for(const std::string& id, const Submission& submission);
  const Job& enqueue(Entry entry);
  void take_up(Unfinished unfinished);
  static void end(Entry& entry, Job outcome);
  [[nodiscard]] Result run(const Entry& entry, const Control& control) const;
  void work();
  void carry_out(Entry& entry);
  [[nodiscard]] Job job(const std::string& id) const;

  bool one_process_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> waiting_;
  std::vector<std::string> unread_;  // Earlier jobs, the newest last.
  std::chrono::steady_clock::time_point patience_ends_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  bool closing_ = false;
  std::optional<os::JobThread> thread_;
};

}  // namespace nngauge::workspace
