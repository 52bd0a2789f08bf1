#include "report/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/display.h"

namespace nngauge::report {
namespace {

void make_printable(Table& table) {
  for (auto& column : table.columns) {
    column.title = printable(column.title);
    column.unit = printable(column.unit);
  }
  for (auto& row : table.rows) {
    for (auto& cell : row) cell.text = printable(cell.text);
  }
}

}  // namespace

void add_row(Table& table, Record record) {
  const bool first = table.columns.empty();
  auto& row = table.rows.emplace_back();
  for (auto& field : record) {
    if (first) table.columns.push_back(std::move(field.column));
    row.push_back(std::move(field.cell));
  }
}

Table empty_table(Record columns_of) {
  Table table;
  add_row(table, std::move(columns_of));
  table.rows.clear();
  return table;
}

Table without_empty_columns(Table table) {
  for (auto at = std::ssize(table.columns) - 1; at >= 0; --at) {
    const auto is_empty = [&](const auto& row) { return row.begin()[at].empty(); };
    if (!std::all_of(table.rows.begin(), table.rows.end(), is_empty)) continue;
    table.columns.erase(table.columns.begin() + at);
    for (auto& row : table.rows) row.erase(row.begin() + at);
  }
  return table;
}

Document finished(Document document) {
  std::erase_if(document.sections, [](const Section& section) {
    return section.table.rows.empty() && section.lines.empty() && section.code.empty();
  });
  std::erase_if(document.sheets, [](const Sheet& sheet) { return sheet.table.columns.empty(); });
  for (auto& section : document.sections) {
    section.title = printable(section.title);
    make_printable(section.table);
    for (auto& line : section.code) line = printable(line);
    for (auto& line : section.lines) {
      line.label = printable(line.label);
      line.text = printable(line.text);
      for (auto& sentence : line.more) sentence = printable(sentence);
    }
  }
  for (auto& sheet : document.sheets) make_printable(sheet.table);
  return document;
}

std::string whole_text(const Line& line) {
  return line.more.empty() ? line.text : line.text + " " + join(line.more, " ");
}

std::string heading(const Column& column) {
  return column.unit.empty() ? column.title : fmt::format("{} ({})", column.title, column.unit);
}

std::string number_text(double number, Kind kind) {
  switch (kind) {
    case Kind::count: return fmt::format("{:.0f}", number);
    case Kind::cosine: return fmt::format("{:.6f}", number);
    case Kind::share:
      // Only the whole is shown as 100%.
      return fmt::format("{:.1f}%", 100 * (number < 1 ? std::min(number, 0.999) : number));
    case Kind::element: return fmt::format("{:.7g}", number);
    case Kind::error:
      if (number != 0 && (std::abs(number) < 1e-3 || std::abs(number) >= 1e6)) {
        return fmt::format("{:.2e}", number);
      }
      return three_digits(number);
    default: return three_digits(number);
  }
}

std::string cell_text(const Cell& cell, Kind kind) {
  return cell.number ? number_text(*cell.number, kind) : cell.text;
}

}  // namespace nngauge::report
