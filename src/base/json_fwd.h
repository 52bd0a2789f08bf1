// Lets a header promise a JSON form without the cost of parsing the JSON library.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace nngauge {
using Json = nlohmann::ordered_json;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define NNGAUGE_JSON_DECLARE(Type)                        \
  void to_json(::nngauge::Json& json, const Type& value); \
  void from_json(const ::nngauge::Json& json, Type& value)
// NOLINTEND(bugprone-macro-parentheses)
