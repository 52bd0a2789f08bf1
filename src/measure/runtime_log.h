#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nngauge {

// What a runtime printed, in one short line; empty if it printed nothing.
std::optional<std::string> condense_log(std::string_view log);

}  // namespace nngauge
