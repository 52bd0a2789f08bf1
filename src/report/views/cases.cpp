#include "report/views/cases.h"

#include <fmt/core.h>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/task.h"
#include "report/views/words.h"

namespace nngauge::report {

Cell stage_cell(const CaseResult& item, const StageInfo& stage, double Spread::* figure) {
  const auto spread = item.stages_ms ? stage.of(*item.stages_ms) : std::nullopt;
  return spread ? Cell((*spread).*figure) : Cell();
}

Cell setting_cell(const std::string& shown) {
  const bool differs = shown.ends_with('?') || shown.find("→") != std::string::npos;
  return {shown, differs ? Tone::warning : Tone::plain};
}

Field number_field(std::size_t index) { return {{"#", Kind::count}, index + 1}; }

Field size_field(const CaseResult& item) {
  const double megabytes = static_cast<double>(item.size_bytes) / (1 << 20);
  return {{"Size", Kind::measure, "MB"}, megabytes > 0 ? Cell(megabytes) : Cell()};
}

Field error_field(const CaseResult& item) {
  return {{"Error", Kind::error, "rel. L2",
           "Of the worst output: its error's L2 norm over the reference's."},
          largest_error(item)};
}

std::vector<Section> failure_sections(const std::vector<CaseResult>& cases) {
  SharedLines failures("case", cases.size());
  SharedLines errors = failures;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const CaseResult& item = cases[index];
    if (item.accuracy) {
      for (const Line& line : failure_lines(*item.accuracy)) failures.add(index, line);
    }
    (item.status == Status::inaccurate ? failures : errors)
        .add(index, item.error.value_or(""),
             item.status >= Status::unavailable ? Tone::warning : Tone::bad);
  }
  return {{"Wrong results", {}, failures.lines()}, {"Did not run", {}, errors.lines()}};
}

Field limits_field(const CaseResult& item) {
  const auto& accuracy = item.accuracy;
  Cell cell;
  if (accuracy && !accuracy->outputs.empty())
    cell = accuracy->task ? Cell(accuracy->task->kind) : Cell(accuracy->precision);
  return {
      {"Judged as", Kind::word, "", "The row of limits, or the task, behind the verdict.", "As"},
      cell};
}

Section task_section(const std::vector<CaseResult>& cases) {
  SharedLines lines("case", cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (const auto& accuracy = cases[index].accuracy; accuracy && accuracy->task)
      lines.add(index, task_line(*accuracy->task));
  }
  return {"Decisions", {}, lines.lines()};
}

Record latency_fields(const CaseResult& item) {
  const Latency latency = item.latency_ms.value_or(Latency{});
  const Relative relative = item.relative.value_or(Relative{});
  const auto low = [](const auto& interval) { return interval ? Cell(interval->front()) : Cell(); };
  const auto high = [](const auto& interval) { return interval ? Cell(interval->back()) : Cell(); };
  const auto sampled = [&](auto figure) { return latency.count > 0 ? Cell(figure) : Cell(); };
  const auto time = [](const char* title, const char* help, const char* brief) {
    return Column{title, Kind::measure, "ms", help, brief};
  };
  return {
      {time("Latency", "Median of the warm inferences: set inputs, run, read outputs.", "Median"),
       item.latency_ms ? Cell(latency.median) : Cell()},
      {time("Latency low", "Lower end of the median's 95% interval, taken across rounds.", "Low"),
       low(latency.ci95)},
      {time("Latency high", "Upper end of that interval. It needs six rounds.", "High"),
       high(latency.ci95)},
      {time("Latency p90", "90th percentile, where there are enough samples.", "p90"), latency.p90},
      {time("Latency p99", "99th percentile, where there are enough samples.", "p99"), latency.p99},
      {time("Latency min", "The fastest warm inference.", "Min"), sampled(latency.min)},
      {time("Latency max", "The slowest warm inference.", "Max"), sampled(latency.max)},
      {{"Samples", Kind::count, "", "Warm inferences that were timed."}, sampled(latency.count)},
      {{"Ratio", Kind::measure, "",
        "Latency over that of its network's first timed case, from neighbouring turns."},
       item.relative ? Cell(relative.ratio) : Cell()},
      {{"Ratio low", Kind::measure, "", "Lower end of the ratio's 95% interval.", "Low"},
       low(relative.ci95)},
      {{"Ratio high", Kind::measure, "", "Upper end of the ratio's 95% interval.", "High"},
       high(relative.ci95)},
  };
}

}  // namespace nngauge::report
