#include "service/flags.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"

namespace nngauge {
namespace {

std::string label_of(const Flag& flag) {
  return flag.place == Place::flag ? "--" + flag.name : flag.value_name;
}

template <class Number, class Parse>
Number read_within(const std::string& flag, const std::string& given, Number least, Number most,
                   Parse parse) {
  const std::string_view text = trim(given);
  const char* const end = text.data() + text.size();
  Number number{};
  const auto parsed = parse(text.data(), end, number);
  if (parsed.ec == std::errc() && parsed.ptr == end && number >= least && number <= most)
    return number;
  fail(Code::bad_number, {{"flag", flag},
                          {"value", given},
                          {"whole", std::is_integral_v<Number>},
                          {"least", fmt::format("{}", least)},
                          {"most", fmt::format("{}", most)}});
}

std::vector<std::string> values_of(const Flag& flag, const std::vector<std::string>& given) {
  if (given.size() > 1 && flag.count == Count::one)
    fail("{} is given {} times. Give it once.", label_of(flag), given.size());
  const auto is_unusable = [](const std::string& text) {
    return text.empty() || text.find('\0') != std::string::npos;
  };
  if (flag.count == Count::none) return {};
  if (given.empty() || std::any_of(given.begin(), given.end(), is_unusable))
    fail("{} has no usable value. Give it one, or leave it out.", label_of(flag));
  if (flag.count != Count::list) return given;
  std::vector<std::string> values;
  for (const std::string& text : given) {
    for (const std::string_view piece : split(text, ',')) values.emplace_back(piece);
  }
  return values;
}

}  // namespace

void Flags::add(const std::string& group, std::vector<Flag> flags) {
  for (Flag& flag : flags) flags_.emplace_back(std::move(flag)).group = group;
}

Arguments Flags::read(const Arguments& given) const {
  for (const auto& entry : given.values) {
    const auto is_it = [&](const Flag& flag) { return flag.name == entry.first; };
    if (std::none_of(flags_.begin(), flags_.end(), is_it))
      fail("{0} has no --{1}. See `nngauge {0} --help`.", given.command, entry.first);
  }
  Arguments checked{given.command};
  for (const Flag& flag : flags_) {
    const auto found = given.values.find(flag.name);
    if (found == given.values.end()) {
      if (flag.place != Place::operand) continue;
      fail("{} is missing. See `nngauge {} --help`.", label_of(flag), given.command);
    }
    const auto& values = checked.values[flag.name] = values_of(flag, found->second);
    if (flag.count == Count::none) flag.take(flag.name, "");
    for (const std::string& value : values) flag.take(flag.name, value);
  }
  return checked;
}

std::string Flags::command_line(const Arguments& arguments) const {
  std::string line = "nngauge " + arguments.command;
  for (const Flag& flag : flags_) {
    if (!arguments.values.contains(flag.name)) continue;
    std::vector<std::string> values = arguments.values.at(flag.name);
    if (flag.count == Count::list) values = {join(values, ",")};
    if (flag.count == Count::none) line += " --" + flag.name;
    for (const std::string& value : values) {
      const bool dashed = value.starts_with('-');
      if (flag.place == Place::flag) {
        line += fmt::format(" --{}{}{}", flag.name, dashed ? '=' : ' ', shell_word(value));
      } else {
        line += " " + shell_word(dashed ? "./" + value : value);
      }
    }
  }
  return line;
}

Flag toggle(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), [&target](auto&, auto&) { target = true; },
          Count::none};
}

std::int64_t read_whole(const std::string& flag, const std::string& text, std::int64_t least,
                        std::int64_t most) {
  return read_within(flag, text, least, most, [](auto first, auto end, auto& out) {
    return std::from_chars(first, end, out);
  });
}

double read_number(const std::string& flag, const std::string& text, double least, double most) {
  return read_within(flag, text, least, most, [](auto first, auto end, auto& out) {
    return fast_float::from_chars(first, end, out);
  });
}

std::size_t read_choice(const std::string& flag, const std::string& text,
                        const std::vector<std::string>& choices) {
  const auto at = std::find(choices.begin(), choices.end(), lower_case(trim(text)));
  if (at == choices.end())
    fail(Code::bad_choice, {{"flag", flag}, {"value", text}, {"choices", join(choices, ", ")}});
  return static_cast<std::size_t>(at - choices.begin());
}

}  // namespace nngauge
