// CommonMark with GitHub's tables.
#include <fmt/core.h>

#include <cctype>

#include "base/text.h"
#include "report/formats/formats.h"

namespace nngauge::report {
namespace {

bool is_markup(std::string_view text, std::size_t at) {
  const auto before = text.substr(0, at);
  const auto after = text.substr(at + 1);
  const auto in_word = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0;
  };
  const auto numbers_a_list = [&] {
    return after.starts_with(' ') && before.find_first_not_of("0123456789") == std::string::npos;
  };
  switch (text[at]) {
    case '_':
      return before.empty() || after.empty() || !in_word(before.back()) || !in_word(after.front());
    case '-':
    case '+': return before.empty() && (after.empty() || !in_word(after.front()));
    case '.': return before.ends_with("www") || numbers_a_list();
    case ')': return numbers_a_list();
    case ':': return after.starts_with("//");
    default: return std::string_view("\\`*[]<>|&~#$").find(text[at]) != std::string_view::npos;
  }
}

std::string escaped(std::string_view text) {
  text = trim(text);
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_markup(text, at)) out += '\\';
    out += text[at];
  }
  return out;
}

std::string stressed(std::string_view text, bool bold) {
  return bold && !trim(text).empty() ? "**" + escaped(text) + "**" : escaped(text);
}

std::string cell_markup(const Cell& cell, Kind kind) {
  std::string text = cell_text(cell, kind);
  if (cell.interval) {
    text += fmt::format(" ({} to {})", number_text(cell.interval->front(), kind),
                        number_text(cell.interval->back(), kind));
  }
  return stressed(text + cell.mark, cell.tone == Tone::bad);
}

std::string table_markup(const Table& table) {
  std::string out = "|";
  std::string rule = "|";
  for (const auto& column : table.columns) {
    out += " " + escaped(heading(column)) + " |";
    rule += is_number(column.kind) ? "--:|" : "---|";
  }
  out += "\n" + rule;
  for (const auto& row : table.rows) {
    out += "\n|";
    for (std::size_t at = 0; at < row.size(); ++at) {
      out += " " + cell_markup(row[at], table.columns[at].kind) + " |";
    }
  }
  return out;
}

}  // namespace

std::string markdown_report(const Document& document) {
  std::vector<std::string> blocks;
  for (const auto& section : document.sections) {
    if (!section.title.empty()) blocks.push_back("### " + escaped(section.title));
    if (!section.table.rows.empty()) blocks.push_back(table_markup(section.table));
    if (!section.code.empty()) blocks.push_back("    " + join(section.code, "\n    "));
    bool in_list = false;
    for (const auto& line : section.lines) {
      if (line.label.empty()) {
        blocks.push_back(
            stressed(whole_text(line), line.tone == Tone::good || line.tone == Tone::bad));
      } else {
        if (!in_list) blocks.emplace_back();
        blocks.back() += fmt::format("{}- {}: {}", in_list ? "\n" : "", stressed(line.label, true),
                                     escaped(whole_text(line)));
      }
      in_list = !line.label.empty();
    }
  }
  return join(blocks, "\n\n") + "\n";
}

}  // namespace nngauge::report
