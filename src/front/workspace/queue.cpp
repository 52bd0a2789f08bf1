#include "front/workspace/queue.h"

#include "base/codes.h"
#include "conclusion/stored.h"
#include "front/workspace/folder.h"
#include "measure/journal.h"
#include "os/clock.h"
#include "os/files.h"
#include "report/report.h"
#include "service/service.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_waiting = 100;

template <class Settings>
std::vector<std::string> models_named(const Settings& settings) {
  if constexpr (requires { settings.models; }) return settings.models;
  if constexpr (requires { settings.paths; }) return settings.paths;
  if constexpr (requires { std::optional<std::string>(settings.model); }) {
    if (const std::optional<std::string> model = settings.model) return {*model};
  }
  return {};
}

Request dumping_into(const fs::path& folder, Arguments arguments) {
  arguments.values["dump"] = {folder};
  return read_request(arguments);
}

}  // namespace

Queue::Queue(bool one_process) : one_process_(one_process) {
  for (const Job& job : list_history()) {
    entries_[job.id].job = job;
    if (job.has_result) unread_.push_back(job.id);
  }
  for (Unfinished& unfinished : Unfinished::abandoned()) take_up(std::move(unfinished));
  thread_.emplace([this] { work(); });
}

// It is checked like a new one, since the folder may have changed or come from elsewhere.
void Queue::take_up(Unfinished unfinished) {
  const std::string id = unfinished.id();
  if (entries_.contains(id)) return unfinished.remove();
  Entry entry{{id}};
  try {
    entry = entry_for(id, unfinished.submission());
    // Only a job in the app has a journal to go on from.
    if (!one_process_ && unfinished.has_begun()) fail(Code::server_died);
  } catch (const UserError& error) {
    entry.job.fail_with(error.message());
  }
  entry.unfinished = std::move(unfinished);
  if (entry.job.state == JobState::queued) {
    enqueue(std::move(entry));
  } else {
    end(entry, entry.job);
    entries_[id] = std::move(entry);
  }
}

Queue::~Queue() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.reset();
}

Queue::Entry Queue::entry_for(const std::string& id, const Submission& submission) {
  Request request = read_page_request(submission.arguments);
  if (submission.extras.dump) request = dumping_into(dump_folder_of(id), submission.arguments);
  confine(request);
  request = with_confined_project(request);
  if (submission.extras.dump) {
    // Repeating the job must not replace the tensors that its Result describes.
    Arguments repeated = submission.arguments;
    if (request.arguments.values.contains("config"))
      repeated.values["config"] = request.arguments.values["config"];
    request.command_line = dumping_into(fs::path("dumps") / id, repeated).command_line;
  }
  Job job{id,
          JobState::queued,
          request.arguments.command,
          request.command_line,
          os::iso_time(),
          std::visit([](auto& settings) { return models_named(settings); }, request.settings)};
  return {std::move(job), std::move(request), submission.extras.workbook};
}

Job Queue::submit(const Submission& submission) {
  std::error_code ignored;
  fs::create_directory(results_folder, ignored);
  const std::scoped_lock lock(mutex_);
  if (waiting_.size() >= max_waiting) fail(Code::too_many_jobs, {{"count", max_waiting}});
  const std::string stem = os::local_time("%Y%m%d_%H%M%S");
  for (int n = 1;; ++n) {
    const std::string id = n == 1 ? stem : fmt::format("{}_{:03}", stem, n);
    if (entries_.contains(id) || has_ended(id)) continue;
    Entry entry = entry_for(id, submission);
    os::check_writable(result_file(id));
    entry.unfinished = Unfinished::create(id, submission);
    if (!entry.unfinished) continue;
    // Another server's job of this id may have ended just now.
    if (!has_ended(id)) return enqueue(std::move(entry));
    entry.unfinished->remove();
  }
}

const Job& Queue::enqueue(Entry entry) {
  waiting_.push_back(entry.job.id);
  changed_.notify_all();
  return (entries_[waiting_.back()] = std::move(entry)).job;
}

void Queue::end(Entry& entry, Job outcome) {
  try {
    if (!outcome.has_result || outcome.cause) write_record(outcome);
  } catch (const UserError& error) {
    if (!outcome.cause) outcome.fail_with(error.message());
  }
  if (entry.unfinished) entry.unfinished->remove();
  entry.unfinished.reset();
  entry.job = std::move(outcome);
}

void Queue::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) fail(Code::no_such_job, {{"id", id}});
  Entry& entry = found->second;
  entry.cancelled = true;
  if (std::erase(waiting_, id) == 0) return;
  entry.job.state = JobState::cancelled;
  end(entry, entry.job);
}

std::vector<Job> Queue::jobs() const {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, patience_ends_, [&] { return unread_.empty(); });
  std::vector<Job> all;
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry)
    all.push_back(entry->second.job);
  return all;
}

Job Queue::job(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (!entries_.contains(id)) fail(Code::no_such_job, {{"id", id}});
  return entries_.at(id).job;
}

Result Queue::result(const std::string& id) const {
  if (!job(id).has_result) fail(Code::job_has_no_result, {{"id", id}});
  return read_result(result_file(id));
}

fs::path Queue::dump_folder(const std::string& id) const {
  if (!job(id).has_dump) fail(Code::job_has_no_dump, {{"id", id}});
  return dump_folder_of(id);
}

void Queue::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !waiting_.empty() || !unread_.empty(); });
    if (closing_) return;
    if (waiting_.empty()) {
      const std::string id = unread_.back();
      lock.unlock();
      Job job = read_job(id);
      lock.lock();
      entries_[id].job = std::move(job);
      unread_.pop_back();
      changed_.notify_all();
      continue;
    }
    Entry& entry = entries_.at(waiting_.front());
    waiting_.erase(waiting_.begin());
    entry.job.state = JobState::running;
    lock.unlock();
    carry_out(entry);
    lock.lock();
  }
}

Result Queue::run(const Entry& entry, const Control& control) const {
  const Unfinished& unfinished = entry.unfinished.value();
  unfinished.mark_begun();
  if (!one_process_) return handle(entry.request, control);
  Journal journal(unfinished.folder());
  if (journal.is_hopeless()) fail(Code::app_died_twice);
  return handle(entry.request, control, &journal);
}

// The id and the request never change, so only the rest needs the lock.
void Queue::carry_out(Entry& entry) {
  const Control control{.cancelled =
                            [&] {
                              const std::scoped_lock lock(mutex_);
                              return closing_ || entry.cancelled;
                            },
                        .progress =
                            [&](double done, const std::string& doing) {
                              const std::scoped_lock lock(mutex_);
                              entry.job.progress = done;
                              entry.job.doing = doing;
                            }};
  Job outcome = job(entry.job.id);
  try {
    const Result result = run(entry, control);
    os::write_file(result_file(outcome.id), render(result, Format::json));
    outcome = job_with_result(outcome.id, result);
    if (entry.writes_workbook) {
      os::write_file(workbook_of(outcome.id), render(result, Format::xlsx));
      outcome = job_with_result(outcome.id, result);
    }
  } catch (const Cancelled&) {
    outcome.state = JobState::cancelled;
  } catch (const UserError& error) {
    outcome.fail_with(error.message());
  } catch (const std::exception& error) {
    outcome.fail_with(error.what());
  }
  const std::scoped_lock lock(mutex_);
  end(entry, std::move(outcome));
}

}  // namespace nngauge::workspace
