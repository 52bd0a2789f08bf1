#include "report/report.h"

#include <stdexcept>

#include "report/formats/formats.h"
#include "report/views/cases.h"
#include "report/views/views.h"

namespace nngauge {
namespace {

void add_parts(report::Document& document, const Result& result);

// Each one in full, and then all side by side.
void add_several(report::Document& document, const std::vector<Result>& results) {
  std::vector<report::Sheet> sheets;
  for (std::size_t i = 0; i < results.size(); ++i) {
    report::Document own;
    add_parts(own, results[i]);
    document.sections.push_back(
        {fmt::format("{}. {}", i + 1, label_of(results[i])),
         {},
         {{"", report::machine_text(results[i].machine), report::Tone::muted}}});
    report::append(document.sections, std::move(own.sections));
    for (report::Sheet& sheet : own.sheets) {
      if (sheet.name == "Definitions") continue;
      sheet.name = fmt::format("{} {}", sheet.name, i + 1);
      sheets.push_back(std::move(sheet));
    }
  }
  report::add_view(document, results);
  report::append(document.sheets, std::move(sheets));
}

void add_parts(report::Document& document, const Result& result) {
  if (result.porting) report::add_view(document, *result.run, *result.porting);
  if (result.tuning) report::add_view(document, *result.run, *result.tuning);
  if (result.gate) report::add_view(document, *result.run, *result.gate);
  if (result.porting || result.tuning || result.gate) {
    report::add_sheets(document, *result.run, report::names_of(result.run->cases));
  } else if (result.run) {
    report::add_view(document, *result.run);
  }
  if (result.inspection) report::add_view(document, *result.inspection);
  if (result.doctor) report::add_view(document, *result.doctor);
  if (result.comparison) report::add_view(document, *result.comparison);
  if (result.divergence) report::add_view(document, *result.divergence);
  if (!result.tensors.empty()) report::add_view(document, result.tensors);
  if (!result.results.empty()) add_several(document, result.results);
  if (!result.profiles.empty()) report::add_view(document, result.profiles);
  report::add_context(document, result);
}

report::Document document_of(const Result& result) {
  report::Document document;
  add_parts(document, result);
  return report::finished(std::move(document));
}

}  // namespace

std::string render(const Result& result, Format format, const ReportStyle& style) {
  switch (format) {
    case Format::terminal: return report::terminal_report(document_of(result), style);
    case Format::json: return report::json_report(result);
    case Format::csv: return report::csv_report(document_of(result));
    case Format::md: return report::markdown_report(document_of(result));
    case Format::xlsx: return report::xlsx_report(document_of(result));
    case Format::html: return report::html_report(result);
    case Format::trace: return report::trace_report(result);
    case Format::junit: return report::junit_report(result);
  }
  throw std::logic_error("unknown report format");
}

}  // namespace nngauge
