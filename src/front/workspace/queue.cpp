#include "front/workspace/queue.h"

#include "base/json.h"
#include "base/text.h"
#include "conclusion/stored.h"
#include "front/workspace/folder.h"
#include "measure/journal.h"
#include "measure/protocol.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/folder.h"
#include "report/report.h"
#include "service/service.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_waiting = 100;

fs::path result_file(const std::string& id) { return fs::path(results_folder) / (id + ".json"); }
fs::path folder_of(const std::string& id) { return fs::path(results_folder) / id; }

fs::path workbook_of(const std::string& id) { return fmt::format("benchmark_{}.xlsx", id); }
fs::path journals() { return fs::path(results_folder) / ".unfinished"; }

void forget_journal(const std::string& id) {
  std::error_code ignored;
  fs::remove_all(journals() / id, ignored);
}

template <class Settings>
std::vector<std::string> models_named(const Settings& settings) {
  if constexpr (requires { settings.models; }) return settings.models;
  if constexpr (requires { settings.paths; }) return settings.paths;
  if constexpr (requires { std::optional<std::string>(settings.model); }) {
    if (const std::optional<std::string> model = settings.model) return {*model};
  }
  return {};
}

std::vector<std::string> models_of(const Result& result) {
  if (const auto* const divergence = std::get_if<Divergence>(&result.findings))
    return {divergence->model};
  if (const auto* const comparison = std::get_if<Comparison>(&result.findings))
    return comparison->labels;
  std::vector<std::string> models;
  if (const Run* const run = run_of(result)) {
    for (const CaseResult& item : run->cases) add_once(models, item.model);
  }
  if (const auto* const all = std::get_if<Profiles>(&result.findings)) {
    for (const Profile& profile : all->profiles) add_once(models, profile.model);
  }
  return models;
}

Job finished(const std::string& id, const Result& result) {
  Job job{id,
          result.interrupted ? JobState::cancelled : JobState::done,
          result.command,
          result.command_line,
          result.started,
          models_of(result)};
  job.progress = 1;
  job.has_result = true;
  job.well = result.exit_status == ExitStatus::well;
  std::error_code error;
  job.has_dump = !fs::is_symlink(folder_of(id), error) && os::is_folder(folder_of(id)) &&
                 !fs::is_empty(folder_of(id), error);
  if (fs::exists(workbook_of(id), error)) job.workbook = fs::absolute(workbook_of(id));
  return job;
}

}  // namespace

NNGAUGE_JSON_DEFINE(Job, id, state, command, command_line, started, models, progress, doing, error,
                    has_result, well, has_dump, workbook);

Queue::Queue(bool one_process) : one_process_(one_process) {
  for (const fs::path& file :
       os::is_folder(results_folder) ? os::list_folder(results_folder).files : os::Paths{}) {
    if (file.extension() != ".json" || fs::is_symlink(file)) continue;
    const std::string id = file.stem();
    try {
      entries_[id].job = finished(id, read_result(result_file(id)));
    } catch (const UserError& error) {
      entries_[id].job = {.id = id, .state = JobState::failed, .error = error.what()};
    }
  }
  if (one_process) take_up_unfinished();
  thread_.emplace([this] { work(); });
}

void Queue::take_up_unfinished() {
  for (const fs::path& folder :
       os::is_folder(journals()) ? os::list_folder(journals()).folders : os::Paths{}) {
    const std::string id = folder.filename();
    if (entries_.contains(id) || !fs::exists(folder / "request")) {
      forget_journal(id);
      continue;
    }
    const Json kept = read_cbor(folder / "request");
    enqueue(id, read_request({kept.at("command"), kept.at("values")}), kept.at("workbook"));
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

Job Queue::submit(Arguments arguments, Extras extras) {
  std::error_code ignored;
  fs::create_directory(results_folder, ignored);
  const std::scoped_lock lock(mutex_);
  if (waiting_.size() >= max_waiting)
    fail("{} jobs are waiting already. Let some finish.", max_waiting);
  const std::string stem = os::local_time("%Y%m%d_%H%M%S");
  std::string id = stem;
  for (int n = 2; entries_.contains(id) || fs::exists(result_file(id)); ++n)
    id = fmt::format("{}_{:03}", stem, n);
  if (extras.dump) arguments.values["dump"] = {folder_of(id)};
  Request request = read_request(arguments);
  confine(request);
  os::check_writable(result_file(id));

  if (one_process_) {
    fs::create_directories(journals() / id);
    write_cbor(journals() / id / "request", {{"command", arguments.command},
                                             {"values", arguments.values},
                                             {"workbook", extras.workbook}});
  }
  return enqueue(id, std::move(request), extras.workbook);
}

const Job& Queue::enqueue(const std::string& id, Request request, bool writes_workbook) {
  Job job{id,
          JobState::queued,
          request.arguments.command,
          request.command_line,
          os::iso_time(),
          std::visit([](auto& settings) { return models_named(settings); }, request.settings)};
  waiting_.push_back(id);
  changed_.notify_all();
  return (entries_[id] = {std::move(job), std::move(request), writes_workbook}).job;
}

void Queue::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) fail("there is no job '{}'.", id);
  found->second.cancelled = true;
  if (std::erase(waiting_, id) == 0) return;
  found->second.job.state = JobState::cancelled;
  forget_journal(id);
}

std::vector<Job> Queue::jobs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Job> all;
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry)
    all.push_back(entry->second.job);
  return all;
}

Job Queue::job(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (!entries_.contains(id)) fail("there is no job '{}'.", id);
  return entries_.at(id).job;
}

Result Queue::result(const std::string& id) const {
  if (!job(id).has_result) fail("job {} has no result.", id);
  return read_result(result_file(id));
}

fs::path Queue::dump_folder(const std::string& id) const {
  if (!job(id).has_dump) fail("job {} dumped nothing. Run it again with Dump.", id);
  return folder_of(id);
}

void Queue::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    Entry& entry = entries_.at(waiting_.front());
    waiting_.erase(waiting_.begin());
    entry.job.state = JobState::running;
    lock.unlock();
    carry_out(entry);
    lock.lock();
  }
}

Result Queue::run(const Entry& entry, const Control& control) const {
  if (!one_process_) return handle(entry.request, control);
  Journal journal(journals() / entry.job.id);
  if (journal.is_hopeless())
    fail("the app died twice during this job, outside any model. Try fewer models at once.");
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
    outcome = finished(outcome.id, result);
    if (entry.writes_workbook) {
      os::write_file(workbook_of(outcome.id), render(result, Format::xlsx));
      outcome = finished(outcome.id, result);
    }
  } catch (const Cancelled&) {
    outcome.state = JobState::cancelled;
  } catch (const std::exception& error) {
    outcome.state = JobState::failed;
    outcome.error = error.what();
  }
  forget_journal(outcome.id);
  const std::scoped_lock lock(mutex_);
  entry.job = std::move(outcome);
}

}  // namespace nngauge::workspace
