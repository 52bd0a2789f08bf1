// Lays a table out in the columns of a terminal.
#pragma once

#include "report/document.h"

namespace nngauge::report {

struct Span {
  std::string text;
  Tone tone = Tone::plain;
};
using TextRow = std::vector<Span>;

struct TableText {
  std::vector<TextRow> header;
  std::vector<TextRow> body;
};

// To fit, a table takes its brief titles, then shortens names and wraps prose, and at last puts
// its first name on a line of its own. No number and no word is ever cut.
TableText lay_out(const Table& table, std::size_t width);

}  // namespace nngauge::report
