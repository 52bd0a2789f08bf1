#include "report/views/cases.h"
#include "report/views/views.h"

namespace nngauge::report {
namespace {

Tone tone_of(GateVerdict verdict) {
  return std::array{Tone::good, Tone::warning, Tone::bad}.at(static_cast<std::size_t>(verdict));
}

}  // namespace

void add_view(Document& document, const Gate& gate) {
  const auto latency = [&](std::optional<std::size_t> index) {
    return index && gate.cases[*index].latency_ms ? Cell(gate.cases[*index].latency_ms->median)
                                                  : Cell();
  };
  Table table;
  std::vector<Line> reasons;
  for (const GatePair& pair : gate.pairs) {
    Cell ratio = pair.ratio;
    ratio.interval = pair.interval;
    add_row(table, {{{"Model", Kind::name}, pair.label},
                    {{"Old", Kind::measure, "ms"}, latency(pair.old_case)},
                    {{"New", Kind::measure, "ms"}, latency(pair.new_case)},
                    {{"Ratio", Kind::measure, "new/old"}, ratio},
                    error_field(pair.new_case ? gate.cases[*pair.new_case] : CaseResult{}),
                    {{"Verdict"}, {pair.verdict, tone_of(pair.verdict)}}});
    reasons.push_back({pair.label, pair.reason, tone_of(pair.verdict)});
  }
  document.mark_conclusion();
  append(document.sections, {{"", without_empty_columns(table)}, {"", {}, reasons}});
  document.sections.push_back(task_section(gate.cases));
  append(document.sections, failure_sections(gate.cases));
  document.sheets.push_back({"Gate", table, 1});
  add_sheets(document, gate);
  add_streams(document, gate.cases);
}

}  // namespace nngauge::report
