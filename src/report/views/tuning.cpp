#include <fmt/core.h>

#include "base/text.h"
#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Record front_fields(const std::vector<CaseResult>& cases, std::size_t index,
                    const CaseResult* best) {
  const CaseResult& item = cases[index];
  const bool ranked = best != nullptr && item.relative && best->relative;
  return {
      number_field(index),
      {{"Model", Kind::name}, item.label.model},
      {{"Settings", Kind::prose}, settings_text(item.label)},
      {{"Latency", Kind::measure, "ms"}, item.latency_ms ? Cell(item.latency_ms->median) : Cell()},
      {{"Ratio", Kind::measure, "to best",
        "Latency over the best case's, by way of the case that ran beside both."},
       ranked ? Cell(item.relative->ratio / best->relative->ratio) : Cell()},
      error_field(item),
      {{"Memory", Kind::measure, "MB", "", "Mem"}, item.peak_rss_mb},
      size_field(item),
      {{"Load", Kind::measure, "ms"}, stage_cell(item, stage_infos[0], &Spread::avg)}};
}

std::vector<Line> dropped_lines(const Tuning& tuning) {
  std::vector<Line> lines;
  for (const Statement& why : tuning.dropped) {
    for (const std::size_t i : why.cases)
      lines.push_back(
          {fmt::format("case {}", i + 1), tuning.cases[i].name + ": " + why.text, why.tone});
  }
  return lines;
}

}  // namespace

void add_view(Document& document, const Tuning& tuning) {
  const CaseResult* const best = tuning.best ? &tuning.cases[*tuning.best] : nullptr;
  Table front;
  for (const std::size_t index : tuning.front)
    add_row(front, front_fields(tuning.cases, index, best));
  Table all;
  for (std::size_t index = 0; index < tuning.cases.size(); ++index) {
    add_row(all,
            joined(front_fields(tuning.cases, index, best), {{{"Got to"}, tuning.fates[index]}}));
  }
  const Line legend{"",
                    fmt::format("The front of {} tried: each is ahead of all faster ones in error, "
                                "memory, size or load time.",
                                counted(tuning.cases.size(), "case")),
                    Tone::muted};
  if (!tuning.front.empty())
    document.sections.push_back({"", without_empty_columns(front), {legend}});
  // With no times there is no front, so the cases that are right stand in its place.
  Table right;
  for (std::size_t index = 0; tuning.front.empty() && index < tuning.cases.size(); ++index) {
    if (tuning.fates[index] == Fate::screened)
      add_row(right, front_fields(tuning.cases, index, best));
  }
  document.sections.push_back({"", without_empty_columns(right)});
  document.mark_conclusion();
  if (best != nullptr) document.sections.push_back({"", {}, {{"File", best->model}}});
  append(document.sections, {{.title = "In your app", .code = tuning.recipe},
                             {"Dropped", {}, dropped_lines(tuning)},
                             {"All cases", all, {}, true}});
  document.sheets.push_back({"Search", all, 2});
  add_sheets(document, tuning);
  add_streams(document, tuning.cases, tuning.best);
}

}  // namespace nngauge::report
