#include "os/files.h"
#include "service/commands/commands.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control&) {
  const auto files = request.texts("results");
  Result all;
  for (const std::string& file : files) {
    Result saved = parse_result(os::map_file(file).text(), file);
    if (files.size() == 1 && saved.results.empty()) return saved;
    saved.file = file;
    if (saved.results.empty()) saved.results = {Result(saved)};
    for (Result& result : saved.results) all.results.push_back(std::move(result));
  }
  return all;
}

}  // namespace

Command report_command() {
  return {"report",
          "Show a saved result in another format, or several side by side",
          {"nngauge report result.json --xlsx result.xlsx",
           "nngauge report phone.json board.json --html both.html"},
          {{"",
            {{"results", "RESULT.json", "Files that --json wrote", ValueKind::path, Count::many,
              Place::positional}}}},
          execute};
}

}  // namespace nngauge
