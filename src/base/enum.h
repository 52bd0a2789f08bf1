// Gives an enum its names once, for flags, messages and JSON. Beside the enum, write:
//   constexpr auto enum_names(Colour) { return std::array{"red", "green"}; }
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace nngauge {

template <class E>
concept NamedEnum = requires(E value) { enum_names(value); };

template <NamedEnum E>
constexpr std::string_view name_of(E value) {
  return enum_names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
constexpr std::optional<E> parse_enum(std::string_view name) {
  constexpr auto names = enum_names(E{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name == names[i]) return static_cast<E>(i);
  }
  return std::nullopt;
}

}  // namespace nngauge
