#include "front/workspace/history.h"

#include <map>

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

// A job has both a Result and a record if its workbook could not be written.
Job read_job(const std::string& id, bool has_result, bool has_record) {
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

}  // namespace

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
  job.has_dump = !fs::is_symlink(dump_folder_of(id), error) && os::is_folder(dump_folder_of(id)) &&
                 !fs::is_empty(dump_folder_of(id), error);
  if (fs::exists(workbook_of(id), error)) job.workbook = fs::absolute(workbook_of(id));
  return job;
}

void write_record(const Job& job) { os::write_file(record_file(job.id), json_text(job, 2) + "\n"); }

std::vector<Job> read_history() {
  if (!os::is_folder(results_folder)) return {};
  struct Files {
    bool result = false;
    bool record = false;
  };
  std::map<std::string, Files> found;
  for (const fs::path& file : os::list_folder(results_folder).files) {
    if (fs::is_symlink(file)) continue;
    if (file.extension() == ".json") found[file.stem()].result = true;
    if (file.extension() == ".job") found[file.stem()].record = true;
  }
  std::vector<Job> jobs;
  jobs.reserve(found.size());
  for (const auto& [id, files] : found) jobs.push_back(read_job(id, files.result, files.record));
  return jobs;
}

}  // namespace nngauge::workspace
