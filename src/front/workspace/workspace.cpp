#include "front/workspace/workspace.h"

#include "base/parse_json.h"
#include "front/workspace/archive.h"
#include "front/workspace/folder.h"
#include "models/open.h"
#include "report/report.h"
#include "service/service.h"

namespace nngauge::workspace {

namespace {

// Before the queue takes up its first job.
bool prepared(bool one_process) {
  guard_companions(confine_companion);
  remove_abandoned_uploads();
  return one_process;
}

}  // namespace

Workspace::Workspace(bool one_process) : queue_(prepared(one_process)) {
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
      return queue_.submit({arguments_in(message.at("request")),
                            {message.value("dump", false), message.value("workbook", false)}});
    if (method == "result") return queue_.result(message.at("id"));
    if (method == "ask") return ask(read_page_request(arguments_in(message.at("request"))));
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

Json refusal(const Message& cause) { return {{"error", cause.text}, {"cause", cause}}; }

}  // namespace nngauge::workspace
