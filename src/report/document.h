// What a report says, apart from how it looks. A view (views/) adds one part of a Result to a
// Document, and a format (formats/) writes a Document, so that neither knows the other.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/enum.h"
#include "base/interval.h"
#include "result/statement.h"

namespace nngauge::report {

// Holds a text, a finite number or nothing.
struct Cell {
  std::string text;
  std::optional<double> number;
  std::optional<Interval> interval;  // The number's 95% interval.
  std::string mark;                  // A sign after the number, which a line below explains.
  Tone tone = Tone::plain;

  Cell() = default;
  Cell(std::string value, Tone stress = Tone::plain) : text(std::move(value)), tone(stress) {}
  Cell(const char* value, Tone stress = Tone::plain) : text(value), tone(stress) {}
  template <NamedEnum E>
  Cell(E value, Tone stress = Tone::plain) : text(name_of(value)), tone(stress) {}
  template <class T>
    requires std::is_arithmetic_v<T>
  Cell(T value) {
    if (std::isfinite(static_cast<double>(value))) number = static_cast<double>(value);
  }
  template <class T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}

  [[nodiscard]] bool empty() const { return text.empty() && !number; }
};

enum class Kind : std::uint8_t {
  word,     // Short text that stays whole.
  name,     // May lose its middle where space is short.
  prose,    // May be wrapped.
  count,    // A whole number.
  measure,  // A time, a size or a ratio.
  error,    // Of any magnitude.
  element,  // A tensor's value, with all the digits of a float32.
  cosine,
  share  // From 0 to 1; people see per cent.
};
constexpr bool is_number(Kind kind) { return kind >= Kind::count; }

struct Column {
  std::string title;
  Kind kind = Kind::word;
  std::string unit;
  std::string help;   // One line, for the sheet of definitions.
  std::string brief;  // A shorter title, for where space is short.
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

// One row together with its columns, so that a view states each column beside its value.
struct Field {
  Column column;
  Cell cell;
};
using Record = std::vector<Field>;

// All records of a table have the same columns.
void add_row(Table& table, Record record);
// With `columns_of` alone, a table has its header even if no row follows.
Table empty_table(Record columns_of);
Table without_empty_columns(Table table);

// A paragraph or, with a label, an item of a list.
struct Line {
  std::string label;
  std::string text;
  Tone tone = Tone::plain;
  std::vector<std::string> more;  // Further sentences. In a terminal each starts a line.
};

// One with no rows, lines or code is left out.
struct Section {
  std::string title;
  Table table;
  std::vector<Line> lines;
  bool detail = false;            // A terminal shows it only when verbose.
  std::vector<std::string> code;  // Lines that are neither wrapped nor escaped.
};

// One bar a row. The numbers are indexes of columns.
struct BarChart {
  std::string title;
  std::size_t label = 0;
  std::size_t value = 1;
  std::optional<std::array<std::size_t, 2>> interval;
};

struct Sheet {
  std::string name;
  Table table;
  std::uint16_t key_columns = 0;  // Those that stay in sight.
  std::optional<BarChart> chart;
};

struct Document {
  std::vector<Section> sections;  // To read: the terminal and Markdown.
  std::vector<Sheet> sheets;      // To compute with: Excel, and the first as CSV.
  std::size_t conclusion_at = 0;  // Before this section.

  // The conclusion and the warnings are to follow the sections that are here by now.
  void mark_conclusion() { conclusion_at = sections.size(); }
};

// Drops what is empty and makes all text printable, which the formats rely on.
Document finished(Document document);

// The text and its further sentences, on one line.
std::string whole_text(const Line& line);

// "Latency (ms)"
std::string heading(const Column& column);
// With as many digits as people need: three significant ones for a measure.
std::string number_text(double number, Kind kind = Kind::measure);
// The text or the number, without interval or mark.
std::string cell_text(const Cell& cell, Kind kind);

template <class T>
void append(std::vector<T>& list, std::vector<T> more) {
  list.insert(list.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

inline Record joined(Record record, Record more) {
  append(record, std::move(more));
  return record;
}

}  // namespace nngauge::report
