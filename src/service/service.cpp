#include "service/service.h"

#include "base/codes.h"
#include "conclusion/conclusion.h"
#include "measure/executor.h"
#include "measure/journal.h"
#include "os/clock.h"
#include "os/job_files.h"
#include "result/plot_budget.h"
#include "service/devices.h"
#include "service/project/parts.h"

namespace nngauge {
namespace {

void check_files(const Request& request) {
  for (const std::string& path : request.files_named) {
    std::error_code error;
    if (std::filesystem::exists(path, error)) continue;
    if (error) fail("{}: {}. Check the path.", path, error.message());
    fail(Code::no_such_path, {{"path", path}});
  }
  if (const auto* const tensor = std::get_if<TensorSettings>(&request.settings)) {
    if (tensor->destination) check_destination(*tensor->destination, request);
  }
}

void stamp(Result& result, const Request& request, const Site& site, const std::string& started,
           const Control& control) {
  // A saved Result that is reported again keeps its own.
  if (!result.conclusion.code.empty()) return;
  result.tool.version = version();
  result.machine = executor_of(site).machine();
  result.command = request.arguments.command;
  result.command_line = request.command_line;
  result.started = started;
  result.interrupted = control.cancelled();
}

// A model that changed has made its own cases errors. Any other file may have spoiled them all.
void refuse_changes(const os::JobFiles& files, const Result& result) {
  std::vector<std::string> changed = files.changed();
  const auto excuse = [&](const Result& one) {
    const Run* const run = run_of(one);
    if (run == nullptr || run->method.sustain_s > 0) return;
    for (const CaseResult& item : run->cases) {
      std::erase_if(changed, [&](const std::string& path) {
        return path == item.model || item.companion_sha256.contains(path);
      });
    }
  };
  excuse(result);
  for (const Result& inner : inner_results(result)) excuse(inner);
  if (!changed.empty()) throw ModelFailure(os::change_text(changed[0]));
}

Result run_anywhere(const Request& request, const Control& control, Journal* journal) {
  const std::string started = os::iso_time();
  const JobFunction job = [&](const Request& own, const Site& site, const Control& own_control) {
    Result result = run_parts(own, site, own_control);
    if (result.conclusion.code.empty()) keep_plots_within_budget(result);
    stamp(result, own, site, started, own_control);
    return result;
  };
  const Site here{nullptr, journal};
  Result result = request.where.on.empty() ? job(request, here, control)
                                           : run_on_devices(request, job, control);
  if (request.where.on.size() > 1) stamp(result, request, here, started, control);
  return result;
}

}  // namespace

Result handle(const Request& request, const Control& control, Journal* journal) {
  check_files(request);
  std::vector<std::string> written = request.reports;
  written.insert(written.end(), request.destinations.begin(), request.destinations.end());
  const os::JobFiles files(written);
  Result result;
  try {
    result = run_anywhere(request, control, journal);
  } catch (const os::WritesItsInput& error) {
    fail("{}", error.what());
  } catch (const UserError&) {
    refuse_changes(files, result);
    throw;
  }
  refuse_changes(files, result);
  if (journal != nullptr) add_all(result.notes, std::exchange(journal->notes, {}));
  conclude(result);
  return result;
}

}  // namespace nngauge
