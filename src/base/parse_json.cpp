#include "base/parse_json.h"

#include "base/text.h"

namespace nngauge {

std::string_view cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  return trim(text.substr(text.find(']') + 1));
}

Json parse_json(std::string_view text) {
  // Copying a JSON value recurses, so depth must have a limit.
  static constexpr int max_depth = 64;
  const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > max_depth) fail("it nests more than {} deep", max_depth);
    return true;
  };
  if (trim(text).empty()) fail("it is empty");
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) fail("it is cut short after {} bytes", text.size());
    fail("it is not valid JSON at byte {}", error.byte);
  } catch (const Json::exception& error) {
    fail("{}", cause_of(error));
  }
}

}  // namespace nngauge
