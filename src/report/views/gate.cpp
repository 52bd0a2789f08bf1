#include <fmt/core.h>

#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Tone tone_of(GateVerdict verdict) {
  return std::array{Tone::good, Tone::warning, Tone::bad}.at(static_cast<std::size_t>(verdict));
}

}  // namespace

std::string pair_name(const std::vector<Case>& cases, const GatePair& pair) {
  if (!pair.new_case) return pair.name;
  CaseNames names = names_of(cases);
  names.models[*pair.new_case] = pair.name;
  return case_name(cases, names, *pair.new_case);
}

void add_view(Document& document, const Run& run, const Gate& gate) {
  const auto latency = [&](std::optional<std::size_t> index) {
    return index && run.cases[*index].latency_ms ? Cell(run.cases[*index].latency_ms->median)
                                                 : Cell();
  };
  Table table;
  std::vector<Line> reasons;
  for (const GatePair& pair : gate.pairs) {
    const std::string name = pair_name(run.cases, pair);
    Cell ratio = pair.ratio;
    ratio.interval = pair.interval;
    add_row(table, {{{"Model", Kind::name}, name},
                    {{"Old", Kind::measure, "ms"}, latency(pair.old_case)},
                    {{"New", Kind::measure, "ms"}, latency(pair.new_case)},
                    {{"Ratio", Kind::measure, "new/old"}, ratio},
                    error_field(pair.new_case ? run.cases[*pair.new_case] : Case{}),
                    {{"Verdict"}, {pair.verdict, tone_of(pair.verdict)}}});
    reasons.push_back({name, pair.reason, tone_of(pair.verdict)});
  }
  const Line verdict{"", fmt::format("Verdict: {}.", name_of(gate.verdict)), tone_of(gate.verdict)};
  append(document.sections,
         {{"", {}, {verdict}}, {"", without_empty_columns(table)}, {"", {}, reasons}});
  append(document.sections, failure_sections(run.cases));
  document.sections.push_back(warnings_section(run.cases));
  document.sheets.push_back({"Gate", table, 1});
}

}  // namespace nngauge::report
