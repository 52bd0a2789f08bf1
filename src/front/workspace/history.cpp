#include "front/workspace/history.h"

#include <set>

#include "base/parse_json.h"
#include "base/text.h"
#include "conclusion/stored.h"
#include "front/workspace/folder.h"
#include "os/files.h"
#include "os/folder.h"

namespace nngauge::workspace {
namespace fs = std::filesystem;

NNGAUGE_JSON_DEFINE(Job, id, state, command, command_line, started, models, progress, doing, error,
                    cause, has_result, well, has_dump, workbook);

namespace {

fs::path record_file(const std::string& id) { return fs::path(results_folder) / (id + ".job"); }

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

Job read_record(const std::string& id) {
  return failing_within(record_file(id), [&] {
    try {
      return parse_json(os::map_file(record_file(id)).text()).get<Job>();
    } catch (const Json::exception& error) {
      fail("{}", cause_of(error));
    }
  });
}

bool is_plain_file(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(file, ignored));
}

// What its files tell without being read.
Job job_with_files(const std::string& id) {
  Job job{id, JobState::done};
  job.progress = 1;
  job.has_result = true;
  std::error_code error;
  job.has_dump = !fs::is_symlink(dump_folder_of(id), error) && os::is_folder(dump_folder_of(id)) &&
                 !fs::is_empty(dump_folder_of(id), error);
  if (fs::exists(workbook_of(id), error)) job.workbook = fs::absolute(workbook_of(id));
  return job;
}

}  // namespace

// A job has both a Result and a record if its workbook could not be written.
Job read_job(const std::string& id) {
  const bool has_result = is_plain_file(result_file(id));
  const bool has_record = is_plain_file(record_file(id));
  Job job{id};
  try {
    if (has_result) job = job_with_result(id, read_result(result_file(id)));
    if (!has_record) return job;
    const Job record = read_record(id);
    if (!has_result) {
      job = {id,           JobState::cancelled, record.command, record.command_line, record.started,
             record.models};
    }
    if (record.cause) job.fail_with(*record.cause);
  } catch (const UserError& error) {
    job.fail_with(error.message());
  }
  return job;
}

void Job::fail_with(const Message& message) {
  state = JobState::failed;
  error = message.text;
  cause = message;
}

fs::path result_file(const std::string& id) { return fs::path(results_folder) / (id + ".json"); }
fs::path dump_folder_of(const std::string& id) { return fs::path(results_folder) / id; }
fs::path workbook_of(const std::string& id) { return fmt::format("benchmark_{}.xlsx", id); }

bool has_ended(const std::string& id) {
  return fs::exists(result_file(id)) || fs::exists(record_file(id));
}

Job job_with_result(const std::string& id, const Result& result) {
  Job job = job_with_files(id);
  if (result.interrupted) job.state = JobState::cancelled;
  job.command = result.command;
  job.command_line = result.command_line;
  job.started = result.started;
  job.models = models_of(result);
  job.well = result.exit_status == ExitStatus::well;
  return job;
}

void write_record(const Job& job) { os::write_file(record_file(job.id), json_text(job, 2) + "\n"); }

std::vector<Job> list_history() {
  if (!os::is_folder(results_folder)) return {};
  std::set<std::string> ids;
  for (const fs::path& file : os::list_folder(results_folder).files) {
    if (is_plain_file(file) && (file.extension() == ".json" || file.extension() == ".job"))
      ids.insert(file.stem());
  }
  std::vector<Job> jobs;
  jobs.reserve(ids.size());
  for (const std::string& id : ids)
    jobs.push_back(is_plain_file(result_file(id)) ? job_with_files(id) : read_job(id));
  return jobs;
}

}  // namespace nngauge::workspace
