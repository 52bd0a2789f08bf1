#include "result/effects.h"

#include "base/json.h"

namespace nngauge {
namespace {

std::optional<std::string> word(const Effects& effects, const char* key) {
  const auto found = effects.reported.find(key);
  return found != effects.reported.end() ? std::optional(found->second) : std::nullopt;
}

template <class Enum>
std::optional<Enum> choice(const Effects& effects, const char* key) {
  const auto text = word(effects, key);
  return text ? std::optional(parse_enum<Enum>(*text).value_or(Enum::unknown)) : std::nullopt;
}

}  // namespace

std::optional<UsedDevice> Effects::device() const {
  const auto name = word(*this, "device");
  return name ? std::optional(UsedDevice(*name)) : std::nullopt;
}

std::optional<std::string> Effects::threads() const { return word(*this, "threads"); }

std::optional<Arithmetic> Effects::arithmetic() const {
  // Where a runtime rounds activations to int8, "precision" says that.
  const auto of_floats = choice<Arithmetic>(*this, "float_precision");
  return of_floats ? of_floats : choice<Arithmetic>(*this, "precision");
}

std::optional<CacheUse> Effects::cache() const { return choice<CacheUse>(*this, "cache"); }

bool Effects::narrows_weights() const { return word(*this, "fp16_weights").has_value(); }

bool Effects::may_hide_cpu_parts() const { return word(*this, "cpu_parts") == "unknown"; }

bool Effects::skips_unload() const { return word(*this, "unload") == "skipped"; }

bool Effects::is_from_test_double() const { return word(*this, "libraries") == "test double"; }

void to_json(Json& json, const Effects& value) { json = value.reported; }
void from_json(const Json& json, Effects& value) { json.get_to(value.reported); }

}  // namespace nngauge
