#include "service/request.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace nngauge {
namespace {

template <class Number>
std::vector<Number> parse_all(const Request& request, const std::string& name, Number least,
                              Number most) {
  constexpr bool whole = std::is_integral_v<Number>;
  std::vector<Number> numbers;
  for (const std::string& given : request.texts(name)) {
    const std::string_view text = trim(given);
    const char* const end = text.data() + text.size();
    Number number{};
    const auto parsed = [&] {
      if constexpr (whole) {
        return std::from_chars(text.data(), end, number);
      } else {
        return fast_float::from_chars(text.data(), end, number);
      }
    }();
    const bool within = number >= least && number <= most;
    if (parsed.ec != std::errc() || parsed.ptr != end || !within) {
      fail("--{} {}: give a {} from {} to {}.", name, given, whole ? "whole number" : "number",
           least, most);
    }
    numbers.push_back(number);
  }
  return numbers;
}

template <class T>
std::optional<T> last_of(const std::vector<T>& values) {
  return values.empty() ? std::nullopt : std::optional(values.back());
}

}  // namespace

std::vector<std::string> Request::texts(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>();
}

std::optional<std::string> Request::text(const std::string& name) const {
  return last_of(texts(name));
}

std::vector<std::int64_t> Request::integers(const std::string& name, std::int64_t least,
                                            std::int64_t most) const {
  return parse_all(*this, name, least, most);
}

std::optional<std::int64_t> Request::integer(const std::string& name, std::int64_t least,
                                             std::int64_t most) const {
  return last_of(integers(name, least, most));
}

std::vector<double> Request::numbers(const std::string& name, double least, double most) const {
  return parse_all(*this, name, least, most);
}

std::optional<double> Request::number(const std::string& name, double least, double most) const {
  return last_of(numbers(name, least, most));
}

std::vector<std::size_t> Request::indexes(const std::string& name,
                                          const std::vector<std::string>& names) const {
  std::vector<std::size_t> found;
  for (const std::string& text : texts(name)) {
    const auto at = std::find(names.begin(), names.end(), lower_case(trim(text)));
    if (at == names.end()) fail("--{} {}: give one of {}.", name, text, join(names, ", "));
    found.push_back(static_cast<std::size_t>(at - names.begin()));
  }
  return found;
}

}  // namespace nngauge
