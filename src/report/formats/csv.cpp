// The first sheet, as RFC 4180 describes it.
#include <fmt/core.h>

#include "base/text.h"
#include "report/formats/formats.h"

namespace nngauge::report {
namespace {

std::string field(std::string text) {
  // A spreadsheet would run such a text as a formula, quoted or not.
  if (trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  // Semicolons too: they part the fields where a spreadsheet uses a decimal comma.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

std::string csv_report(const Document& document) {
  const Table& table = document.sheets.at(0).table;
  std::vector<std::string> fields;
  fields.reserve(table.columns.size());
  for (const auto& column : table.columns) fields.push_back(field(heading(column)));
  // Without the byte order mark, Excel reads the system's code page.
  std::string out = "\xEF\xBB\xBF" + join(fields, ",") + "\r\n";
  for (const auto& row : table.rows) {
    fields.clear();
    for (const auto& cell : row) {
      fields.push_back(cell.number ? fmt::format("{}", *cell.number) : field(cell.text));
    }
    out += join(fields, ",") + "\r\n";
  }
  return out;
}

}  // namespace nngauge::report
