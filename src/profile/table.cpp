#include "profile/table.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "profile/csv.h"
#include "profile/numbers.h"

namespace nngauge {
namespace {

constexpr std::size_t max_header_bytes = std::size_t{64} << 10U;
constexpr std::size_t max_owners = 1024;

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
    {"modelname", &TableRow::model},
    {"deviceid", &TableRow::chip},
    {"modelid", &TableRow::model},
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

// True for a row of totals, a remark, or a last line that was cut short. At level 0 Ascend's
// profiler writes N/A for the type and the core, and a spreadsheet may save that as nothing.
bool is_incomplete(const TableRow& row, const Header& header, bool says_na) {
  if (row.duration_us.empty()) return true;
  if (row.type.empty() && row.device.empty() && lower_case(row.name) == "total") return true;
  const bool has_start = header.kind == TableKind::ascend_calls && !row.start_us.empty();
  if (says_na || (has_start && !row.name.empty())) return false;
  return std::any_of(header.columns.begin(), header.columns.end(), [&](const auto& place) {
    const Column column = place.second;
    const bool needed = column == &TableRow::name ||
                        (column == &TableRow::device && header.kind != TableKind::cann_stages) ||
                        (column == &TableRow::type && header.kind == TableKind::ascend_statistics);
    return needed && (row.*column).empty();
  });
}

// On Ascend one run may mix the operators of graphs with single ones, which have no model.
bool has_separate_models(const Table& table) {
  return is_from_cann(table.kind) ||
         std::none_of(table.rows.begin(), table.rows.end(), [](const TableRow& row) {
           return row.model.empty() || row.model.find("4294967295") != std::string::npos;
         });
}

bool varies(const Table& table, Column column) {
  return std::any_of(table.rows.begin(), table.rows.end(),
                     [&](const TableRow& row) { return row.*column != table.rows[0].*column; });
}

}  // namespace

std::optional<TableKind> table_kind(std::string_view text) {
  const auto header = find_header(text);
  return header ? std::optional(header->kind) : std::nullopt;
}

Table read_table(std::string_view text, const std::string& file) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 256).find('\0') != std::string_view::npos) {
    fail("{} is UTF-16 or binary, not plain text. Save it as CSV in UTF-8", file);
  }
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
    bool says_na = false;
    for (const auto& [index, column] : header->columns) {
      if (index >= cells.size()) continue;
      if (lower_case(cells[index]) == "n/a") {
        says_na = true;
      } else if (column == &TableRow::model && !row.model.empty()) {
        row.model += ' ' + cells[index];
      } else if ((row.*column).empty()) {
        row.*column = cells[index];
      }
    }
    if (is_incomplete(row, *header, says_na)) {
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
  table.decimal_mark = find_decimal_mark(table, header->separator);
  return table;
}

std::vector<Table> split_by_owner(Table table) {
  const bool by_chip = varies(table, &TableRow::chip);
  const bool by_model = varies(table, &TableRow::model) && has_separate_models(table);
  std::vector<TableRow> rows = std::exchange(table.rows, {});
  std::vector<Table> tables;
  std::map<std::string, std::size_t> places;
  for (TableRow& row : rows) {
    std::vector<std::string> parts;
    if (by_chip) parts.push_back("chip " + row.chip);
    if (by_model) parts.push_back("model " + row.model);
    const auto [place, is_new] = places.try_emplace(join(parts, ", "), tables.size());
    if (is_new) {
      if (tables.size() == max_owners)
        fail("{} holds more than {} models and chips. Capture fewer", table.file, max_owners);
      tables.emplace_back(table).owner = place->first;
    }
    tables[place->second].rows.push_back(std::move(row));
  }
  return tables;
}

}  // namespace nngauge
