// The CSV tables of NPU profilers, as they write them and as spreadsheets save them again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nngauge {

enum class TableKind : std::uint8_t {
  cann_operators,     // *_op.csv
  cann_stages,        // *_model.csv
  ascend_calls,       // op_summary, kernel_details
  ascend_statistics,  // op_statistic
};

constexpr bool is_from_cann(TableKind kind) {
  return kind == TableKind::cann_operators || kind == TableKind::cann_stages;
}

// The cells are trimmed. One is empty where the table lacks its column, or says "N/A".
struct TableRow {
  std::size_t line = 0;
  std::string name;  // Of an operator, or of a stage's event.
  std::string type;
  std::string device;
  std::string start_us;
  std::string duration_us;
  std::string count;
  std::string output_shapes;
  std::string step;
  std::string chip;
  std::string model;
};

struct Table {
  std::string file;  // For messages.
  TableKind kind = TableKind::cann_operators;
  char decimal_mark = '.';
  std::vector<TableRow> rows;  // One at least.
  std::vector<std::string> notes;
  std::string owner;  // Such as "chip 1, model 7", where the file holds several.
};

// The kind is told by the names in the header row, which title rows may precede. Empty for any
// other text.
std::optional<TableKind> table_kind(std::string_view text);

Table read_table(std::string_view text, const std::string& file);

// One table for each model or chip, in the order in which they first appear.
std::vector<Table> split_by_owner(Table table);

}  // namespace nngauge
