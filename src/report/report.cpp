#include "report/report.h"

#include "report/formats/formats.h"
#include "report/views/views.h"

namespace nngauge {
namespace {

report::Document document_of(const Result& result) {
  return report::finished(report::view_of(result));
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
