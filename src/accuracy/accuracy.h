// What a check against a reference found. A metric that is undefined is empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "base/precision.h"

namespace nngauge {

enum class Verdict : std::uint8_t { pass, fail };
constexpr auto enum_names(Verdict) { return std::array{"pass", "fail"}; }

// From the cosine alone, so it has no say in the verdict.
enum class Quality : std::uint8_t { excellent, good, acceptable, poor };
constexpr auto enum_names(Quality) { return std::array{"excellent", "good", "acceptable", "poor"}; }

struct OutputAccuracy {
  std::string name;
  std::string reference;
  std::optional<double> cosine;
  std::optional<double> rmse;
  std::optional<double> mae;
  std::optional<double> max_abs;
  std::optional<double> rel_l2;
  std::optional<double> match_rate;  // Of integer and bool outputs.
  std::optional<Quality> quality;
  Verdict verdict = Verdict::fail;
  std::string reason;  // Why it failed, in a sentence; empty for a pass.
};
NNGAUGE_JSON_DECLARE(OutputAccuracy);

struct Accuracy {
  Verdict verdict = Verdict::fail;
  Precision precision = Precision::fp32;  // Whose limits applied.
  std::vector<OutputAccuracy> outputs;
  std::vector<std::string> notes;  // Each step of pairing and adapting, and warnings.
};
NNGAUGE_JSON_DECLARE(Accuracy);

}  // namespace nngauge
