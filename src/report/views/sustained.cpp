// The sensors during a run, and the sustained runs.
#include <fmt/core.h>

#include <algorithm>

#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

using Sensor = std::optional<double> os::Reading::*;
constexpr std::array<std::tuple<const char*, Sensor, const char*>, 2> sensors{
    {{"Temperature", &os::Reading::temperature_c, "°C"},
     {"Frequency", &os::Reading::frequency_mhz, "MHz"}}};

std::vector<Line> ranges_of(const std::vector<CaseResult>& cases) {
  std::vector<Line> lines;
  for (const auto& [name, sensor, unit] : sensors) {
    std::vector<double> values;
    for (const CaseResult& item : cases) {
      for (const TimedReading& reading : item.readings) {
        if (reading.*sensor) values.push_back(*(reading.*sensor));
      }
    }
    if (values.empty()) continue;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    add_fact(lines, name, fmt::format("{:.0f} to {:.0f} {}", *least, *most, unit));
  }
  return lines;
}

std::string sparkline(const std::vector<CurvePoint>& curve) {
  const auto [least, most] = std::minmax_element(
      curve.begin(), curve.end(),
      [](const CurvePoint& a, const CurvePoint& b) { return a.latency_ms < b.latency_ms; });
  // Noise of a few per cent stays flat.
  const double span = std::max({most->latency_ms - least->latency_ms, least->latency_ms / 2, 1e-9});
  const std::size_t width = std::min<std::size_t>(curve.size(), 40);
  std::vector<double> heights(width);
  for (std::size_t i = 0; i < width; ++i)
    heights[i] = (curve[i * curve.size() / width].latency_ms - least->latency_ms) / span;
  return bars_text(heights);
}

Line verdict_of(std::size_t index, const Sustained& run) {
  std::string text = "No lasting slowdown";
  if (run.slowed_at_s) {
    text = fmt::format(
        fmt::runtime(run.throttled ? "Throttling began at {} s"
                                   : "It slowed at {} s, though no sensor shows throttling"),
        number_text(*run.slowed_at_s));
  }
  text += fmt::format(": {} to {} ms", number_text(run.first.latency_ms),
                      number_text(run.last.latency_ms));
  for (const auto& [name, sensor, unit] : sensors) {
    if (run.first.*sensor && run.last.*sensor)
      text += fmt::format(", {:.0f} to {:.0f} {}", *(run.first.*sensor), *(run.last.*sensor), unit);
  }
  return {fmt::format("case {}", index + 1), text + ".",
          run.slowed_at_s ? Tone::warning : Tone::plain};
}

}  // namespace

void add_sustained(Document& document, const Run& run) {
  Section section{.title = fmt::format("Sustained for {:g} s", run.method.sustain_s)};
  Table points;
  for (std::size_t index = 0; index < run.cases.size(); ++index) {
    const auto& sustained = run.cases[index].sustained;
    if (!sustained) continue;
    add_row(section.table,
            {number_field(index), {{"Latency over time"}, sparkline(sustained->curve)}});
    section.lines.push_back(verdict_of(index, *sustained));
    for (const CurvePoint& point : sustained->curve) {
      Record record{number_field(index),
                    {{"Time", Kind::measure, "s"}, point.time_s},
                    {{"Latency", Kind::measure, "ms"}, point.latency_ms}};
      for (const auto& [name, sensor, unit] : sensors)
        record.push_back({{name, Kind::measure, unit}, point.*sensor});
      add_row(points, std::move(record));
    }
  }
  append(document.sections, {section, {"The chip during the turns", {}, ranges_of(run.cases)}});
  document.sheets.push_back({"Sustained", points, 1});
}

}  // namespace nngauge::report
