// Numbers as spreadsheets write them, with either decimal mark and with thousands separators.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace nngauge {

// The decimal mark that a number proves. "1,234" proves none.
std::optional<char> proven_mark(std::string_view number);

// A cell's number times 1000, exactly: a double cannot hold Ascend's 19-digit start times.
// Empty unless the cell is a number from 0 that fits.
std::optional<std::int64_t> thousandths(std::string_view cell, char decimal_mark);

}  // namespace nngauge
