#include "profile/csv.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace nngauge {

bool CsvReader::next(std::vector<std::string>& cells) {
  if (rest_.empty()) return false;
  line_ = ++lines_read_;
  cells.assign(1, read_cell());
  while (rest_.starts_with(separator_)) {
    rest_.remove_prefix(1);
    cells.push_back(read_cell());
  }
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  return true;
}

std::string CsvReader::read_cell() {
  std::string cell;
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  if (rest_.starts_with('"')) read_quoted(cell);
  const std::array ends{separator_, '\r', '\n'};
  const std::size_t length = std::min(rest_.find_first_of(ends.data(), 0, 3), rest_.size());
  cell += rest_.substr(0, length);
  rest_.remove_prefix(length);
  // A no-break space, from a spreadsheet or a web page.
  for (std::size_t at = 0; (at = cell.find("\u00A0", at)) != std::string::npos;)
    cell.replace(at, 2, 1, ' ');
  return std::string(trim(cell));
}

void CsvReader::read_quoted(std::string& cell) {
  while (true) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) {
      quote_is_open_ = true;
      rest_ = {};
      return;
    }
    const std::string_view part = rest_.substr(1, close - 1);
    lines_read_ += static_cast<std::size_t>(std::count(part.begin(), part.end(), '\n'));
    cell += part;
    rest_.remove_prefix(close + 1);
    if (!rest_.starts_with('"')) return;
    cell += '"';
  }
}

}  // namespace nngauge
