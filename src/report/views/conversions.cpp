#include <fmt/core.h>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Cell outcome_of(const CaseResult& item, const Conversion& conversion) {
  if (item.status == Status::ok) return {"right", Tone::good};
  if (item.status == Status::inaccurate) return {"WRONG", Tone::bad};
  if (item.status == Status::unproven)
    return {item.error ? "not checked" : "unproven", Tone::warning};
  const bool written = !conversion.files.empty();
  if (item.status == Status::error) return {written ? "DOES NOT RUN" : "FAILED", Tone::bad};
  return {written ? "not checked" : "unavailable", Tone::warning};
}

void add_ends(SharedLines& changes, std::size_t index, const char* side,
              const std::vector<EndChange>& ends) {
  for (const EndChange& end : ends) {
    std::vector<std::string> steps = end.steps;
    if (end.name != end.source) steps.insert(steps.begin(), fmt::format("named '{}'", end.name));
    if (!steps.empty())
      changes.add(index, fmt::format("{} '{}': {}", side, end.source, join(steps, "; ")));
  }
}

}  // namespace

void add_view(Document& document, const Conversions& all) {
  Table table;
  SharedLines culprits("case", all.cases.size());
  SharedLines changes = culprits;
  for (std::size_t index = 0; index < all.cases.size(); ++index) {
    const CaseResult& item = all.cases[index];
    const Conversion& conversion = all.conversions[index];
    add_row(table, {number_field(index),
                    {{"Model", Kind::name}, item.model},
                    {{"Weights"}, conversion.variant},
                    size_field(item),
                    error_field(item),
                    {{"Outcome"}, outcome_of(item, conversion)},
                    limits_field(item)});
    if (const auto& first = conversion.first) {
      culprits.add(index, Line{"", layer_text(*first) + ".", Tone::bad, {first->reason}});
    }
    for (const std::string& step : routine_texts(conversion.steps)) changes.add(index, step);
    add_ends(changes, index, "input", conversion.inputs);
    add_ends(changes, index, "output", conversion.outputs);
  }
  document.sections.push_back({"", table});
  document.mark_conclusion();
  document.sections.push_back({"First wrong layer", {}, culprits.lines()});
  document.sections.push_back(task_section(all.cases));
  append(document.sections, failure_sections(all.cases));
  document.sections.push_back({"What changed", {}, changes.lines()});
  document.sheets.push_back({"Conversions", table, 2});
  add_sheets(document, all);
  add_streams(document, all.cases);
}

}  // namespace nngauge::report
