#include "inputs/settings.h"

#include "base/error.h"

namespace nngauge {

Source parse_source(const std::string& text, Side side) {
  Source source{.text = text};
  std::error_code ignored;
  // A path may hold '=' too.
  for (auto at = text.find('=');
       at != std::string::npos && !std::filesystem::exists(source.text, ignored);
       at = text.find('=', at + 1)) {
    source = {text.substr(0, at), text.substr(at + 1)};
  }
  if (source.text.empty()) fail("'{}' names no file. Write [NAME=]FILE.", text);
  if (side == Side::input) source.generator = parse_generator(source.text);
  return source;
}

ModelChoices choices_of(const InputSettings& settings, const std::vector<std::string>& more) {
  ModelChoices choices = settings.choices;
  std::set<std::string>& names = choices.names;
  names.insert(more.begin(), more.end());
  for (const Source& source : settings.inputs) names.insert(source.name);
  for (const Source& source : settings.expects) names.insert(source.name);
  for (const auto& [name, shape] : settings.shape_sets.front()) names.insert(name);
  for (const auto& [name, layout] : choices.layouts) names.insert(name);
  for (const auto& [own, theirs] : settings.map) names.insert({own, theirs});
  for (const auto& [output, input] : settings.stream.carries) names.insert({output, input});
  names.erase("");
  return choices;
}

}  // namespace nngauge
