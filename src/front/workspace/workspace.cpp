#include "front/workspace/workspace.h"

#include "base/parse_json.h"
#include "front/workspace/archive.h"
#include "front/workspace/folder.h"
#include "report/report.h"
#include "service/service.h"

namespace nngauge::workspace {
namespace {

Request request_in(const Json& message) {
  Request request = read_request(arguments_in(message.at("request")));
  if (!request.destinations.empty()) fail("the page cannot choose where files are written.");
  // A runtime's crash would take the server with it.
  if (request.where.in_process) fail("--in-process is for the command line.");
  if (!request.where.on.empty()) fail("--on is for the command line.");
  return request;
}

}  // namespace

Workspace::Workspace(bool one_process) : queue_(one_process) {
  if (one_process) asked_.emplace(std::filesystem::path(results_folder) / ".asked");
}

// Answers at once, beside the queue, so only what measures nothing.
Result Workspace::ask(const Request& request) {
  const auto* const doctor = std::get_if<DoctorSettings>(&request.settings);
  if ((doctor == nullptr || !doctor->no_self_test) &&
      !std::holds_alternative<InspectSettings>(request.settings) &&
      !std::holds_alternative<TensorSettings>(request.settings)) {
    fail("{} must wait its turn: submit it.", request.arguments.command);
  }
  confine(request);
  return handle(request, {}, asked_ ? &*asked_ : nullptr);
}

Json Workspace::call(const Json& message) {
  try {
    const std::string method = message.at("method");
    if (method == "files") return list_files();
    if (method == "jobs") return queue_.jobs();
    if (method == "submit")
      return queue_.submit(request_in(message).arguments,
                           {message.value("dump", false), message.value("workbook", false)});
    if (method == "result") return queue_.result(message.at("id"));
    if (method == "ask") return ask(request_in(message));
    if (method != "cancel") fail("there is no method '{}'.", method);
    queue_.cancel(message.at("id"));
    return queue_.jobs();
  } catch (const Json::exception& error) {
    fail("the message is malformed: {}", cause_of(error));
  }
}

Download Workspace::download(const std::string& id, const std::string& format) const {
  if (format == "dump") return {fmt::format("dump_{}.zip", id), zip_of(queue_.dump_folder(id))};
  const auto parsed = parse_enum<Format>(format);
  if (!parsed || parsed == Format::terminal) fail("there is no format '{}'.", format);
  const Result result = queue_.result(id);
  return {fmt::format("{}_{}.{}", run_of(result) != nullptr ? "benchmark" : result.command, id,
                      parsed == Format::trace ? "trace.json" : format),
          Bytes::own(render(result, *parsed))};
}

}  // namespace nngauge::workspace
