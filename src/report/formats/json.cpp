#include "base/json.h"

#include <algorithm>

#include "report/formats/formats.h"

namespace nngauge::report {
namespace {

// Shapes, intervals and samples would otherwise take a line a number.
bool stays_on_one_line(const Json& json) {
  if (!json.is_structured() || json.empty()) return true;
  const auto is_figure = [](const Json& item) { return item.is_number() || item.is_null(); };
  return json.is_array() && std::all_of(json.begin(), json.end(), is_figure);
}

void write_value(std::string& out, const Json& json, const std::string& indent) {
  if (stays_on_one_line(json)) {
    out += json_text(json);
    return;
  }
  const std::string inner = indent + "  ";
  out += json.is_object() ? '{' : '[';
  for (auto item = json.begin(); item != json.end(); ++item) {
    out += (item == json.begin() ? "\n" : ",\n") + inner;
    if (json.is_object()) out += json_text(item.key()) + ": ";
    write_value(out, *item, inner);
  }
  out += '\n' + indent + (json.is_object() ? '}' : ']');
}

}  // namespace

std::string json_report(const Result& result) {
  std::string out;
  write_value(out, result, "");
  return out + '\n';
}

}  // namespace nngauge::report
