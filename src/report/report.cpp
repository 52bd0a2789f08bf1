#include "report/report.h"

#include <stdexcept>

#include "report/formats/formats.h"
#include "report/views/cases.h"
#include "report/views/views.h"

namespace nngauge {
namespace {

report::Document document_of(const Result& result) {
  report::Document document;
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
  if (!result.results.empty()) report::add_view(document, result.results);
  if (!result.profiles.empty()) report::add_view(document, result.profiles);
  report::add_context(document, result);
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
