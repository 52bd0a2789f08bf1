// Latency against size, and the samples that were timed.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/views/cases.h"
#include "report/views/views.h"

namespace nngauge::report {
namespace {

Cell bar_cell(double share, Status status) {
  constexpr double longest = 24;
  std::string bar;
  const auto length = std::max(std::lround(std::min(share, 1.0) * longest), 1L);
  for (auto left = length; left > 0; --left) bar += "█";
  if (status == Status::ok) return bar;
  return status == Status::inaccurate ? Cell(bar + " FAIL", Tone::bad)
                                      : Cell(bar + " unproven", Tone::warning);
}

// Of the curves that share an axis, and so a scale.
Section curves_section(std::span<const SizeCurve> curves, const Run& run, Table& sheet) {
  const std::string axis = curves[0].axis.empty() ? "Input values" : curves[0].axis;
  double most = 0;
  for (const SizeCurve& curve : curves) {
    for (const SizePoint& point : curve.points) most = std::max(most, point.latency_ms);
  }
  Section section{"Latency against size"};
  for (const SizeCurve& curve : curves) {
    for (const SizePoint& point : curve.points) {
      const Field latency{{"Latency", Kind::measure, "ms"}, point.latency_ms};
      const Status status = run.cases[point.case_index].status;
      add_row(section.table,
              {{{"Model", Kind::name}, &point == curve.points.data() ? curve.name : ""},
               {{axis, Kind::count}, point.size},
               latency,
               {{""}, bar_cell(point.latency_ms / most, status)}});
      add_row(sheet, {{{"Case", Kind::count}, point.case_index + 1},
                      {{"Model", Kind::name}, curve.name},
                      {{"Size of", Kind::name}, axis},
                      {{"At size", Kind::count}, point.size},
                      latency});
    }
  }
  return section;
}

void add_timed_samples(Document& document, const Run& run) {
  Section section{"Timed samples"};
  Table sheet;
  for (std::size_t index = 0; index < run.cases.size(); ++index) {
    const auto& samples = run.cases[index].timed_samples;
    if (samples.empty()) continue;
    const auto [fastest, slowest] = std::minmax_element(
        samples.begin(), samples.end(),
        [](const TimedSample& a, const TimedSample& b) { return a.median_ms < b.median_ms; });
    section.lines.push_back(
        {fmt::format("case {}", index + 1),
         fmt::format("the latency is the mean of {} samples, from {} ms for {} to {} ms for {}",
                     samples.size(), number_text(fastest->median_ms), fastest->name,
                     number_text(slowest->median_ms), slowest->name)});
    for (const TimedSample& sample : samples) {
      add_row(sheet,
              {{{"Case", Kind::count}, index + 1},
               {{"Sample", Kind::name}, sample.name},
               {{"Input values", Kind::count, "", "Of the sample's largest input."}, sample.size},
               {{"Latency", Kind::measure, "ms"}, sample.median_ms}});
    }
  }
  document.sections.push_back(std::move(section));
  document.sheets.push_back({"Timed samples", std::move(sheet), 2});
}

}  // namespace

void add_size_curves(Document& document, const Run& run) {
  Table sheet;
  const auto& curves = run.size_curves;
  for (auto first = curves.begin(); first != curves.end();) {
    const auto end = std::find_if(
        first, curves.end(), [&](const SizeCurve& other) { return other.axis != first->axis; });
    document.sections.push_back(curves_section({first, end}, run, sheet));
    first = end;
  }
  document.sheets.push_back({"Sizes", std::move(sheet), 2});
  add_timed_samples(document, run);
}

}  // namespace nngauge::report
