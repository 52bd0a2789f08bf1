// One function, in one file, for each format.
#pragma once

#include "report/document.h"
#include "report/report.h"

namespace nngauge::report {

std::string terminal_report(const Document& document, const ReportStyle& style);
std::string json_report(const Result& result);
std::string csv_report(const Document& document);
std::string markdown_report(const Document& document);
std::string xlsx_report(const Document& document);
std::string html_report(const Result& result);
std::string trace_report(const Result& result);
std::string junit_report(const Result& result);

}  // namespace nngauge::report
