// Results of several machines or days, or those of several --on.
#include <fmt/core.h>

#include <algorithm>

#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Record side_fields(const Result& result, std::optional<std::size_t> index, std::size_t number) {
  Cell latency;
  Cell status;
  if (index) {
    const CaseResult& item = run_of(result)->cases[*index];
    status = {item.status, item.status == Status::ok ? Tone::plain : Tone::bad};
    if (item.status == Status::unproven) status.tone = Tone::warning;
    if (item.latency_ms) {
      latency = item.latency_ms->median;
      latency.interval = item.latency_ms->ci95;
    }
  }
  return {{{fmt::format("Latency {}", number), Kind::measure, "ms"}, latency},
          {{fmt::format("Status {}", number)}, status}};
}

Table table_of(const SideBySide& several) {
  Table table;
  for (const SideBySideRow& row : several.rows) {
    const auto first = static_cast<std::size_t>(
        std::find_if(row.cases.begin(), row.cases.end(), [](auto index) { return index; }) -
        row.cases.begin());
    if (first == row.cases.size()) continue;
    const CaseResult& item = run_of(several.results[first])->cases[*row.cases[first]];
    Record record{{{"Model", Kind::name}, row.label.model},
                  {{"Device"}, item.device.name()},
                  {{.title = "Threads", .kind = Kind::count, .brief = "Thr"}, item.threads},
                  {{.title = "Precision", .brief = "Prec"},
                   row.label.precision.value_or(std::string(name_of(item.precision)))},
                  {{"Input", Kind::name}, shapes_text(item.inputs)}};
    for (std::size_t i = 0; i < row.cases.size(); ++i)
      append(record, side_fields(several.results[i], row.cases[i], i + 1));
    add_row(table, std::move(record));
  }
  return without_empty_columns(std::move(table));
}

}  // namespace

// Each one in full, and then all side by side.
void add_view(Document& document, const SideBySide& several) {
  std::vector<Line> sources;
  std::vector<Sheet> own_sheets;
  for (const Result& result : several.results) {
    const std::size_t number = sources.size() + 1;
    const std::string machine = machine_text(result.machine);
    sources.push_back(
        {std::to_string(number), fmt::format("{}: {} on {}, {}", label_of(result), result.command,
                                             machine, result.started)});
    Document own = view_of(result);
    document.sections.push_back(
        {fmt::format("{}. {}", number, label_of(result)), {}, {{"", machine, Tone::muted}}});
    append(document.sections, std::move(own.sections));
    for (Sheet& sheet : own.sheets) {
      if (sheet.name == "Definitions") continue;
      sheet.name = fmt::format("{} {}", sheet.name, number);
      own_sheets.push_back(std::move(sheet));
    }
  }
  const Table table = table_of(several);
  append(document.sections, {{"Side by side", {}, sources}, {"", table}});
  document.mark_conclusion();
  append(document.sheets, {{"Side by side", table, 1}, {"Results", fact_table(sources)}});
  append(document.sheets, std::move(own_sheets));
}

}  // namespace nngauge::report
