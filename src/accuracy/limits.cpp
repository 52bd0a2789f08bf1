#include "accuracy/limits.h"

#include <cmath>

#include "base/error.h"

namespace nngauge {
namespace {

constexpr std::array<Limits, enum_names(Precision{}).size()> defaults{{
    {.rel_l2 = 0.001, .peak = 0.005, .channel = 0.01, .match_rate = 0.9999},
    {.rel_l2 = 0.03, .peak = 0.1, .channel = 0.15, .match_rate = 0.99},
    {.rel_l2 = 0.15, .peak = 0.3, .channel = 0.3, .match_rate = 0.95},
}};

double checked(double limit, std::string_view flag) {
  if (!std::isfinite(limit) || limit < 0) {
    fail("{} {} is not a limit. Give a number from 0 up, such as 0.01.", flag, limit);
  }
  return limit;
}

}  // namespace

Limits limits_for(Precision precision, const LimitOverrides& overrides) {
  const Limits& usual = defaults.at(static_cast<std::size_t>(precision));
  const double match_rate = overrides.match_rate.value_or(usual.match_rate);
  if (std::isnan(match_rate) || match_rate < 0 || match_rate > 1) {
    fail("--min-match-rate {} is not a share. Give a number from 0 to 1.", match_rate);
  }
  return {checked(overrides.rel_l2.value_or(usual.rel_l2), "--max-rel-l2"),
          checked(overrides.peak.value_or(usual.peak), "--max-peak"),
          checked(overrides.channel.value_or(usual.channel), "--max-channel"), match_rate};
}

}  // namespace nngauge
