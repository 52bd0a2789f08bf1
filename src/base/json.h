// JSON for plain structs: a named enum is its name, an empty optional is null, and a key that is
// missing leaves the member at its default, so that older documents stay readable.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "base/enum.h"
#include "base/error.h"
#include "base/json_fwd.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(nngauge::Json& json, const std::optional<T>& value) {
    json = value ? nngauge::Json(*value) : nngauge::Json();
  }
  static void from_json(const nngauge::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

template <nngauge::NamedEnum E>
struct nlohmann::adl_serializer<E> {
  static void to_json(nngauge::Json& json, E value) { json = nngauge::name_of(value); }
  static void from_json(const nngauge::Json& json, E& value) {
    const auto parsed = nngauge::parse_enum<E>(json.get<std::string>());
    if (!parsed) nngauge::fail("unknown value {}", json.dump());
    value = *parsed;
  }
};

namespace nngauge {

template <class T>
void read_member(const Json& object, const char* key, T& member) {
  const auto& members = object.get_ref<const Json::object_t&>();
  if (const auto found = members.find(key); found != members.end()) found->second.get_to(member);
}

// Bytes that are not UTF-8, as file names may hold, become U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace nngauge

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names.
#define NNGAUGE_JSON_WRITE(member) json[#member] = value.member;
#define NNGAUGE_JSON_READ(member) ::nngauge::read_member(json, #member, value.member);
#define NNGAUGE_JSON_DEFINE(Type, ...)                                         \
  void to_json(::nngauge::Json& json, const Type& value) {                     \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NNGAUGE_JSON_WRITE, __VA_ARGS__)) \
  }                                                                            \
  void from_json(const ::nngauge::Json& json, Type& value) {                   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NNGAUGE_JSON_READ, __VA_ARGS__))  \
  }                                                                            \
  static_assert(true)
// The keys of `Base` stand beside the type's own.
#define NNGAUGE_JSON_DEFINE_DERIVED(Type, Base, ...)                           \
  void to_json(::nngauge::Json& json, const Type& value) {                     \
    to_json(json, static_cast<const Base&>(value));                            \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NNGAUGE_JSON_WRITE, __VA_ARGS__)) \
  }                                                                            \
  void from_json(const ::nngauge::Json& json, Type& value) {                   \
    from_json(json, static_cast<Base&>(value));                                \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NNGAUGE_JSON_READ, __VA_ARGS__))  \
  }                                                                            \
  static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)
