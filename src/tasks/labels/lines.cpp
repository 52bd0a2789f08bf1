#include "tasks/labels/lines.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/job_files.h"

namespace nngauge {
namespace {

std::vector<std::string> fields_of(std::string_view line, char separator) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == separator && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  for (std::string& field : fields) field = trim(field);
  std::erase(fields, "");
  return fields;
}

}  // namespace

std::vector<TextLine> read_lines(const std::string& path) {
  std::string text(os::map_input(path).text());
  if (text.find('\0') != std::string::npos)
    fail("{}: this is not text in UTF-8. Save it as that.", path);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');

  const std::vector<std::string_view> raw = split(text, '\n');
  const auto counts = [](std::string_view line) {
    return line.find_first_not_of(" \t\r,;") != std::string_view::npos &&
           !trim(line).starts_with('#');
  };
  const auto last = std::find_if(raw.rbegin(), raw.rend(), counts);
  char separator = ' ';
  for (const char mark : {',', ';', '\t'}) {
    if (last != raw.rend() && fields_of(*last, mark).size() > 1) separator = mark;
  }
  std::vector<TextLine> lines;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (counts(raw[i])) lines.push_back({i + 1, fields_of(raw[i], separator), separator == ' '});
  }
  std::erase_if(lines, [](const TextLine& line) { return line.fields.empty(); });
  return lines;
}

std::optional<double> number_in(const std::string& field) {
  double value = 0;
  const char* const end = field.data() + field.size();
  const auto result = fast_float::from_chars(field.data(), end, value);
  const bool whole = result.ec == std::errc{} && result.ptr == end;
  return whole && std::abs(value) < 1e15 ? std::optional(value) : std::nullopt;
}

}  // namespace nngauge
