// Every report is made from a Result alone.
#pragma once

#include "result/result.h"

namespace nngauge {

enum class Format : std::uint8_t { terminal, json, csv, md, xlsx, html, trace, junit };
constexpr auto enum_names(Format) {
  return std::array{"terminal", "json", "csv", "md", "xlsx", "html", "trace", "junit"};
}

struct ReportStyle {
  bool colour = false;   // Terminal only.
  int width = 100;       // Terminal only, in columns.
  bool verbose = false;  // Terminal only: the other formats always hold everything.
};

// The whole content of the report; for xlsx, its bytes.
std::string render(const Result& result, Format format, const ReportStyle& style = {});

}  // namespace nngauge
