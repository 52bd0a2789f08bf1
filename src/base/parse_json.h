// JSON from outside. A failure is a UserError that gives the cause alone: "it is empty".
#pragma once

#include <string_view>

#include "base/json.h"

namespace nngauge {

Json parse_json(std::string_view text);

// The library's message without its "[json.exception.type_error.302] ".
std::string_view cause_of(const Json::exception& error);

}  // namespace nngauge
