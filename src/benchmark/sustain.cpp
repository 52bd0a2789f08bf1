#include "benchmark/sustain.h"

#include <algorithm>

#include "benchmark/measured_case.h"
#include "measure/plan.h"
#include "stats/quantiles.h"
#include "stats/slowdown.h"

namespace nngauge {
namespace {

constexpr double points = 120;

template <class Figure>
std::vector<double> known(std::span<const CurvePoint> curve, Figure figure) {
  std::vector<double> values;
  for (const CurvePoint& point : curve) {
    if (const std::optional<double> value = point.*figure) values.push_back(*value);
  }
  return values;
}

// At the time of the first point, with `level` taken of each figure.
CurvePoint level_of(std::span<const CurvePoint> curve,
                    double (*level)(const std::vector<double>&)) {
  const auto of = [&](auto figure) {
    const std::vector<double> values = known(curve, figure);
    return values.empty() ? std::nullopt : std::optional(level(values));
  };
  return {{{of(&CurvePoint::temperature_c), of(&CurvePoint::frequency_mhz)}, curve[0].time_s},
          *of(&CurvePoint::latency_ms)};
}

// A fast model has many turns to a point.
std::vector<CurvePoint> curve_of(const std::vector<Turn>& turns, double step_s) {
  std::map<int, std::vector<CurvePoint>> steps;
  for (const Turn& turn : turns) {
    const double time_s = static_cast<double>(turn.start_ns - turns[0].start_ns) / 1e9;
    steps[static_cast<int>(time_s / step_s)].push_back(
        {{turn.reading, time_s}, turn.samples_ms.at(0)});
  }
  std::vector<CurvePoint> curve;
  curve.reserve(steps.size());
  for (const auto& [number, step] : steps) {
    curve.push_back(level_of(step, [](const std::vector<double>& all) { return median(all); }));
  }
  return curve;
}

Sustained sustained_of(std::vector<CurvePoint> curve) {
  Sustained result{.first = level_of(curve, opening_level), .last = level_of(curve, closing_level)};
  result.last.time_s = curve.back().time_s;
  if (const auto onset = lasting_slowdown(known(curve, &CurvePoint::latency_ms))) {
    result.slowed_at_s = curve[*onset].time_s;
    const CurvePoint& first = result.first;
    const CurvePoint& last = result.last;
    result.throttled = (first.frequency_mhz && last.frequency_mhz < 0.95 * *first.frequency_mhz) ||
                       (first.temperature_c && last.temperature_c >= *first.temperature_c + 5);
  }
  result.curve = std::move(curve);
  return result;
}

}  // namespace

std::vector<std::string> sustain(double seconds, const BenchmarkSettings& settings,
                                 const std::vector<Case>& cases, Inputs& inputs,
                                 const Control& control, Run& run) {
  std::vector<std::string> errors;
  run.method.sustain_s = seconds;
  const double step_s = seconds / points;
  const Pace pace{.turn_ns = static_cast<std::int64_t>(std::min(step_s, 0.5) * 1e9),
                  .turn_samples = 25'000,
                  .enough_samples = SIZE_MAX,
                  .medians_only = true,
                  .settle_ns = 0};
  const Schedule schedule{1, seconds, settings.schedule.pause_ms, 0, pace, false};
  const auto count = static_cast<double>(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    CaseResult& item = run.cases[i];
    if (item.error) continue;
    Control part = control;
    part.progress = [&](double done, const std::string&) {
      control.progress((static_cast<double>(i) + done) / count,
                       fmt::format("sustaining case {}", i + 1));
    };
    const Feed feed = inputs.feed(*cases[i].model, {cases[i].shape_set});
    const Measurement only =
        execute({{for_timing(cases[i], feed)}, schedule, settings.conditions}, part)[0];
    if (only.failure) {
      errors.push_back(fmt::format("{}: when sustained: {}", item.model, only.failure->cause.text));
    } else if (!only.rounds.empty() && !only.rounds[0].turns.empty()) {
      add_all(item.notes, only.notes);
      item.sustained = sustained_of(curve_of(only.rounds[0].turns, step_s));
    }
  }
  return errors;
}

}  // namespace nngauge
