#include "front/cli/output.h"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "conclusion/conclusion.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/terminal.h"
#include "report/display.h"
#include "service/service.h"

namespace nngauge::cli {
namespace fs = std::filesystem;
namespace {

bool is_standard_output(const std::pair<Format, std::string>& report) {
  return report.second == "-";
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("cannot write to standard output: {}.", os::last_error());
  }
}

ReportStyle terminal_style(bool verbose) {
  const auto width = os::terminal_width(stdout);
  const char* const no_colour = std::getenv("NO_COLOR");
  // In a file or a pipe, names stay whole and messages stay on one line.
  constexpr int unlimited = 10'000;
  return {width && (no_colour == nullptr || *no_colour == 0), width.value_or(unlimited), verbose};
}

bool writes_own_workbook(const Call& call) {
  const auto* const run = std::get_if<RunSettings>(&call.request.settings);
  return run != nullptr && call.output.reports.empty() &&
         std::any_of(run->models.begin(), run->models.end(), os::is_folder);
}

// Makes the file, so that a run that ends in the same second takes another name.
std::string claim_workbook_name() {
  const std::string stem = os::local_time("benchmark_%Y%m%d_%H%M%S");
  for (int n = 1;; ++n) {
    std::string name = n == 1 ? stem + ".xlsx" : fmt::format("{}_{}.xlsx", stem, n);
    const os::Descriptor made(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (made || errno != EEXIST) return name;
  }
}

}  // namespace

void prepare_reports(const Call& call) {
  if (writes_own_workbook(call)) os::check_writable("benchmark.xlsx");
  std::set<fs::path> taken;
  for (const auto& report : call.output.reports) {
    const std::string& path = report.second;
    if (!taken.insert(fs::absolute(path).lexically_normal()).second) {
      fail("{}: two reports would go there. Give each a place of its own.", path);
    }
    if (!is_standard_output(report)) check_destination(path, call.request);
  }
}

bool deliver(const Result& result, Call call) {
  if (writes_own_workbook(call))
    call.output.reports.emplace_back(Format::xlsx, claim_workbook_name());
  std::vector<std::string> problems;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const UserError& error) {
      problems.emplace_back(error.what());
    }
  };
  // Files first: a pipe that closes early ends the process.
  std::string written;
  for (const auto& report : call.output.reports) {
    if (is_standard_output(report)) continue;
    attempt([&] {
      os::write_file(report.second, render(result, report.first));
      written += fmt::format("Wrote {}\n", report::printable(report.second));
    });
  }
  const auto piped =
      std::find_if(call.output.reports.begin(), call.output.reports.end(), is_standard_output);
  const bool is_piped = piped != call.output.reports.end();
  attempt([&] {
    if (is_piped) return print(render(result, piped->first));
    print(render(result, Format::terminal, terminal_style(call.output.verbose)) +
          (written.empty() ? "" : "\n" + written));
  });
  // The table has the errors too, and one screen needs them once.
  if (!shows_saved_results(call) && !os::streams_are_merged()) {
    for (const std::string& error : errors_in(result)) complain(error);
  }
  for (const std::string& problem : problems) complain(problem);
  return problems.empty();
}

void complain(std::string_view message) {
  for (const std::string_view line : split(message, '\n')) {
    // Indented lines are code to be copied.
    const char* const prefix = line.starts_with("  ") ? "" : "nngauge: ";
    // fmt::print would throw where this cannot be written, and the job's results count for more.
    std::fputs(fmt::format("{}{}\n", prefix, report::printable(line)).c_str(), stderr);
  }
}

}  // namespace nngauge::cli
