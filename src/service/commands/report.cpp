#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_report(Flags& flags, Request& request) {
  auto& report = request.settings.emplace<ReportSettings>();
  flags.add("", {operand("results", "RESULT.json", "Files that --json wrote", into(report.files),
                         Count::many)});
}

}  // namespace

Command report_command() {
  return {"report",
          "Show a saved result in another format, or several side by side",
          {"nngauge report result.json --xlsx result.xlsx",
           "nngauge report phone.json board.json --html both.html"},
          declare_report};
}

}  // namespace nngauge
