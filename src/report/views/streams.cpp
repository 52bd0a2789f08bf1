// The streams of a run: their speed, and their error over time.
#include <fmt/core.h>

#include <algorithm>

#include "report/views/cases.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

constexpr std::size_t drawn_width = 32;

// The worst output's, on a scale of powers that ends ten times above the limit.
std::string error_bars(const Stream& stream, double limit) {
  constexpr double powers = 4;
  std::vector<double> worst;
  for (const ErrorCurve& curve : stream.errors) {
    worst.resize(std::max(worst.size(), curve.rel_l2.size()));
    for (std::size_t i = 0; i < curve.rel_l2.size(); ++i)
      worst[i] = std::max(worst[i], curve.rel_l2[i]);
  }
  std::vector<double> heights = largest_of_parts(worst, drawn_width);
  for (double& height : heights)
    height = 1 + (std::log10(std::max(height, 1e-30) / std::max(limit, 1e-12)) - 1) / powers;
  return bars_text(heights);
}

void add_points(Table& points, std::size_t index, const Stream& stream) {
  for (const ErrorCurve& curve : stream.errors) {
    for (std::size_t i = 0; i < curve.rel_l2.size(); ++i) {
      add_row(points, {number_field(index),
                       {{"Output", Kind::name}, curve.output},
                       {{"From step", Kind::count}, i * stream.steps_per_point},
                       {{"Largest rel L2", Kind::error, "", "Of the steps up to the next row's."},
                        curve.rel_l2[i]}});
    }
  }
}

}  // namespace

Record stream_fields(const Stream& stream) {
  Cell first_bad = stream.first_bad_step;
  first_bad.tone = Tone::bad;
  return {{{"Steps", Kind::count, "", "Of its streams."},
           stream.steps > 0 ? Cell(stream.steps) : Cell()},
          {{"First bad step", Kind::count, "", "Steps count from 0.", "First bad"}, first_bad},
          {{"Real-time factor", Kind::measure, "",
            "A step's latency over the time that its hop lasts.", "RTF"},
           stream.real_time_factor},
          {{"Late steps", Kind::share, "", "Those that took longer than their hop lasts.", "Late"},
           stream.missed_share}};
}

void add_streams(Document& document, const std::vector<CaseResult>& cases,
                 std::optional<std::size_t> only) {
  Table table;
  Table points;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const CaseResult& item = cases[index];
    if (!item.stream) continue;
    add_points(points, index, *item.stream);
    if (only.value_or(index) != index) continue;
    Record record = joined({number_field(index)}, stream_fields(*item.stream));
    record.push_back({{"Error over time"},
                      item.accuracy ? error_bars(*item.stream, item.accuracy->limits.rel_l2) : ""});
    add_row(table, std::move(record));
  }
  if (table.rows.empty()) return;
  Section section{"Streams", without_empty_columns(table)};
  if (!points.rows.empty()) {
    section.lines.push_back(
        {"", "Error: ▁ is a thousandth of the limit or less, ▆ the limit, █ ten times it or more.",
         Tone::muted});
    document.sheets.push_back({"Error over time", points, 2});
  }
  document.sections.push_back(std::move(section));
}

}  // namespace nngauge::report
