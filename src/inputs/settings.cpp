#include "inputs/settings.h"

#include "base/error.h"

namespace nngauge {

Source parse_source(const std::string& text, Side side) {
  Source source{.text = text};
  std::error_code ignored;
  // A path may hold '=' too.
  if (const auto equals = text.rfind('=');
      equals != std::string::npos && !std::filesystem::exists(text, ignored)) {
    source = {text.substr(0, equals), text.substr(equals + 1)};
  }
  if (source.text.empty()) fail("'{}' names no file. Write [NAME=]FILE.", text);
  if (side == Side::input) source.generator = parse_generator(source.text);
  return source;
}

}  // namespace nngauge
