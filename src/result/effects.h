#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/device.h"
#include "base/precision.h"

namespace nngauge {

// What an NPU's model cache did for one load.
enum class CacheUse : std::uint8_t { off, built, loaded, unknown };
constexpr auto enum_names(CacheUse) { return std::array{"off", "built", "loaded", "unknown"}; }

// What a backend says really applied (see nng_host::effect). A backend may add keys of its own,
// which are only shown. Each reader is empty where the backend said nothing.
struct Effects {
  std::map<std::string, std::string> reported;

  [[nodiscard]] std::optional<UsedDevice> device() const;
  [[nodiscard]] std::optional<std::string> threads() const;  // A count, or "unknown".
  [[nodiscard]] std::optional<Arithmetic> arithmetic() const;
  [[nodiscard]] std::optional<CacheUse> cache() const;
  [[nodiscard]] bool narrows_weights() const;     // To fp16, though it computes in fp32.
  [[nodiscard]] bool may_hide_cpu_parts() const;  // The NPU's driver may have used the CPU too.
  [[nodiscard]] bool skips_unload() const;        // It leaves the model loaded.
  [[nodiscard]] bool is_from_test_double() const;

  bool operator==(const Effects&) const = default;
};
NNGAUGE_JSON_DECLARE(Effects);

}  // namespace nngauge
