#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/display.h"
#include "report/formats/formats.h"
#include "report/formats/terminal_table.h"

namespace nngauge::report {
namespace {

constexpr int least_width = 40;

// ECMA-48 codes, in the order of Tone.
constexpr std::array tone_codes{"", "2", "32", "33", "31"};

void write_row(std::string& out, TextRow row, bool colour, bool bold = false) {
  while (!row.empty() && trim(row.back().text).empty()) row.pop_back();
  if (!row.empty()) row.back().text.erase(row.back().text.find_last_not_of(' ') + 1);
  for (const auto& span : row) {
    const std::string_view code =
        bold && span.tone == Tone::plain ? "1" : tone_codes.at(static_cast<std::size_t>(span.tone));
    const bool painted = colour && !code.empty() && !trim(span.text).empty();
    out += painted ? fmt::format("\x1b[{}m{}\x1b[0m", code, span.text) : span.text;
  }
  out += '\n';
}

// A line with further sentences is an explanation, which is hard to read in very long rows.
std::vector<std::string> pieces_of(const Line& line, std::size_t width) {
  constexpr std::size_t readable = 100;
  if (!line.more.empty()) width = std::min(width, readable);
  std::vector<std::string> pieces = wrap(line.text, width);
  for (const auto& sentence : line.more) append(pieces, wrap(sentence, width));
  return pieces;
}

// Labels stand in a column of their own; one that is too wide for it stands above its text.
std::vector<TextRow> rows_of(const std::vector<Line>& lines, std::size_t width) {
  std::size_t label_width = 0;
  for (const auto& line : lines) {
    const auto own = width_of(line.label);
    if (own <= width / 4) label_width = std::max(label_width, own);
  }
  const std::string margin(label_width + 4, ' ');

  std::vector<TextRow> rows;
  for (const auto& line : lines) {
    if (line.label.empty()) {
      for (auto& piece : pieces_of(line, width)) rows.push_back({{std::move(piece), line.tone}});
      continue;
    }
    const auto own = width_of(line.label);
    for (auto& piece : wrap(line.label, width - 2)) {
      rows.push_back({{"  "}, {std::move(piece), line.tone}});
    }
    bool beside = own <= label_width;
    for (auto& piece : pieces_of(line, width - margin.size())) {
      if (!beside) rows.emplace_back();
      append(rows.back(), {{margin.substr(beside ? own + 2 : 0)}, {std::move(piece)}});
      beside = false;
    }
  }
  return rows;
}

std::string section_text(const Section& section, std::size_t width, bool colour) {
  std::string out;
  if (!section.title.empty()) {
    for (auto& piece : wrap(section.title, width))
      write_row(out, {{std::move(piece)}}, colour, true);
  }
  if (!section.table.rows.empty()) {
    auto table = lay_out(section.table, width);
    for (auto& row : table.header) write_row(out, std::move(row), colour, true);
    for (auto& row : table.body) write_row(out, std::move(row), colour);
  }
  for (auto& row : rows_of(section.lines, width)) write_row(out, std::move(row), colour);
  for (const auto& line : section.code) out += "  " + line + "\n";
  return out;
}

}  // namespace

std::string terminal_report(const Document& document, const ReportStyle& style) {
  const auto width = static_cast<std::size_t>(std::max(style.width, least_width));
  std::vector<std::string> sections;
  for (const auto& section : document.sections) {
    if (section.detail && !style.verbose) continue;
    sections.push_back(section_text(section, width, style.colour));
  }
  return join(sections, "\n");
}

}  // namespace nngauge::report
