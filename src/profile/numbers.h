// Numbers as spreadsheets write them, with either decimal mark and with thousands separators.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace nngauge {

// Gives the decimal mark, if the number leaves no doubt about it. "1,234" could have either.
std::optional<char> proven_mark(std::string_view number);

// Gives a cell's number times 1000, or nothing if it is negative, too large or no number. The whole
// part and the fraction are parsed apart, because a double cannot hold Ascend's 19-digit start
// times.
std::optional<std::int64_t> thousandths(std::string_view cell, char decimal_mark);

}  // namespace nngauge
