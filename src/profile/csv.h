#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nngauge {

// Reads records as in RFC 4180, with any line ending. Cells are trimmed.
// Neither of Debian's CSV libraries serves. The phone's build links statically, and libcsv is under
// the LGPL. fast-cpp-csv-parser fixes the columns at compile time, and refuses line ends in quotes.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // False at the end of the text.
  bool next(std::vector<std::string>& cells);
  // Where the last record began, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  // True if the text ended inside quotes.
  [[nodiscard]] bool quote_is_open() const { return quote_is_open_; }

 private:
  std::string read_cell();
  void read_quoted(std::string& cell);

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 0;
  std::size_t lines_read_ = 0;
  bool quote_is_open_ = false;
};

}  // namespace nngauge
