#include "profile/table.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "profile/csv.h"
#include "profile/numbers.h"

namespace nngauge {
namespace {

constexpr std::size_t max_header_bytes = std::size_t{64} << 10U;

using Column = std::string TableRow::*;

// Headings in lower case, with only their letters. CANN Kit's "start time" is not listed, because
// it is not the time at which the operator started.
constexpr std::array<std::pair<std::string_view, Column>, 21> headings{{
    {"opname", &TableRow::name},
    {"name", &TableRow::name},
    {"itemevent", &TableRow::name},
    {"optype", &TableRow::type},
    {"type", &TableRow::type},
    {"devicetype", &TableRow::device},
    {"tasktype", &TableRow::device},
    {"acceleratorcore", &TableRow::device},
    {"coretype", &TableRow::device},
    {"taskstarttimeus", &TableRow::start_us},
    {"starttimeus", &TableRow::start_us},
    {"taskdurationus", &TableRow::duration_us},
    {"durationus", &TableRow::duration_us},
    {"totaltimeus", &TableRow::duration_us},
    {"count", &TableRow::count},
    {"outputshapes", &TableRow::output_shapes},
    {"stepid", &TableRow::step},
    {"inferid", &TableRow::step},
    {"modelname", &TableRow::owner},
    {"deviceid", &TableRow::owner},
    {"modelid", &TableRow::owner},
}};

struct Header {
  TableKind kind;
  char separator;
  std::size_t width;
  CsvReader rest;
  std::vector<std::pair<std::size_t, Column>> columns;
};

std::optional<TableKind> kind_by_headings(const std::map<std::string, std::size_t>& found) {
  const auto has = [&](const char* heading) { return found.contains(heading); };
  if (has("totaltimeus")) {
    if (has("itemevent")) return TableKind::cann_stages;
    if (has("opname")) return TableKind::cann_operators;
    if (has("optype") && has("count")) return TableKind::ascend_statistics;
  }
  if ((has("taskdurationus") || has("durationus")) &&
      ((has("opname") && has("optype")) || (has("name") && has("type")))) {
    return TableKind::ascend_calls;
  }
  return std::nullopt;
}

std::optional<Header> header_with(std::string_view text, char separator) {
  CsvReader head(text.substr(0, max_header_bytes), separator);
  std::vector<std::string> cells;
  while (head.next(cells)) {
    std::map<std::string, std::size_t> found;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::string heading = lower_case(cells[i]);
      std::erase_if(heading, [](char c) { return c < 'a' || c > 'z'; });
      found.emplace(heading, i);
    }
    const auto kind = kind_by_headings(found);
    if (!kind) continue;
    CsvReader reader(text, separator);
    while (reader.line() < head.line()) reader.next(cells);
    // On Ascend one run mixes a graph's operators with single ones, which have no model.
    if (!is_from_cann(*kind)) {
      found.erase("modelid");
      found.erase("modelname");
    }
    Header header{*kind, separator, cells.size(), reader, {}};
    for (const auto& [heading, column] : headings) {
      const auto at = found.find(std::string(heading));
      if (at != found.end()) header.columns.emplace_back(at->second, column);
    }
    return header;
  }
  return std::nullopt;
}

std::optional<Header> find_header(std::string_view text) {
  if (utf8::starts_with_bom(text.begin(), text.end())) text.remove_prefix(3);
  for (const char separator : {',', ';', '\t', '|'}) {
    if (auto header = header_with(text, separator)) return header;
  }
  return std::nullopt;
}

char find_decimal_mark(const Table& table, char separator) {
  const TableRow* marked = nullptr;
  bool some_are_whole = false;
  for (const TableRow& row : table.rows) {
    if (const auto mark = proven_mark(row.duration_us)) return *mark;
    if (row.duration_us.find_first_of(".,") == std::string::npos) {
      some_are_whole = true;
    } else {
      marked = &row;
    }
  }
  if (marked == nullptr) return '.';
  const bool point = marked->duration_us.find('.') != std::string::npos;
  // CANN Kit writes whole microseconds.
  if (is_from_cann(table.kind) && some_are_whole) return point ? ',' : '.';
  if (point && separator != ';') return '.';
  // Ascend's start times end in a tab, so a spreadsheet keeps them as text, with their point.
  if (proven_mark(marked->start_us) == (point ? '.' : ',')) return point ? '.' : ',';
  if (!point && separator == ';') return ',';
  fail("{}, line {}: '{}' may have decimals or thousands. Save it without thousands separators",
       table.file, marked->line, marked->duration_us);
}

// True for a row of totals, a remark, or a last line that was cut short.
bool is_incomplete(const TableRow& row, const Header& header) {
  return std::any_of(header.columns.begin(), header.columns.end(), [&](const auto& place) {
    const Column column = place.second;
    const bool needed = column == &TableRow::name || column == &TableRow::duration_us ||
                        (column == &TableRow::device && header.kind != TableKind::cann_stages) ||
                        (column == &TableRow::type && header.kind == TableKind::ascend_statistics);
    return needed && (row.*column).empty();
  });
}

void keep_last_owner(Table& table) {
  const std::string owner = table.rows.back().owner;
  const std::size_t others =
      std::erase_if(table.rows, [&](const TableRow& row) { return row.owner != owner; });
  if (others == 0) return;
  table.notes.emplace_back(fmt::format(
      "{} holds several models or chips. This is the last one, '{}'; {} other rows were left out.",
      table.file, owner, others));
}

}  // namespace

std::optional<TableKind> table_kind(std::string_view text) {
  const auto header = find_header(text);
  return header ? std::optional(header->kind) : std::nullopt;
}

Table read_table(std::string_view text, const std::string& file) {
  auto header = find_header(text);
  if (!header) {
    fail(
        "{} is not an NPU profile: no row has the headings of CANN Kit's *_op.csv or of Ascend's "
        "op_summary, kernel_details or op_statistic. From a spreadsheet, save as CSV in UTF-8",
        file);
  }
  Table table{file, header->kind};
  std::vector<std::size_t> left_out;
  std::vector<std::string> cells;
  while (header->rest.next(cells)) {
    TableRow row{header->rest.line()};
    if (header->rest.quote_is_open()) fail("{}, line {}: a quote is never closed", file, row.line);
    if (std::all_of(cells.begin(), cells.end(), [](const auto& c) { return c.empty(); })) continue;
    if (cells.size() > header->width && !cells[header->width].empty()) {
      fail("{}, line {}: it has more cells than the header. Put quotes around any that hold a '{}'",
           file, row.line, header->separator);
    }
    for (const auto& [index, column] : header->columns) {
      if (index >= cells.size() || lower_case(cells[index]) == "n/a") continue;
      if (column == &TableRow::owner && !row.owner.empty()) {
        row.owner += ' ' + cells[index];
      } else if ((row.*column).empty()) {
        row.*column = cells[index];
      }
    }
    if (is_incomplete(row, *header)) {
      left_out.push_back(row.line);
    } else {
      table.rows.push_back(std::move(row));
    }
  }
  if (table.rows.empty()) fail("{} has a header but no measurements. Capture it again", file);
  if (!left_out.empty()) {
    table.notes.push_back(
        fmt::format("Rows with no name, time or device were left out: {}, from line {}.",
                    left_out.size(), left_out.front()));
  }
  keep_last_owner(table);
  table.decimal_mark = find_decimal_mark(table, header->separator);
  return table;
}

}  // namespace nngauge
