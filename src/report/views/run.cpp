#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

using Cases = std::vector<CaseResult>;

Cell outcome_cell(const CaseResult& item, bool checked) {
  switch (item.status) {
    case Status::ok:
      if (const auto& accuracy = item.accuracy) {
        const bool is_coarse = !accuracy->task && accuracy->precision != LimitRow::fp32;
        return {is_coarse ? fmt::format("pass {}", name_of(accuracy->precision)) : "pass",
                Tone::good};
      }
      return checked ? Cell("unchecked", Tone::warning) : Cell(item.status);
    case Status::inaccurate: return {"FAIL", Tone::bad};
    case Status::error: return {"ERROR", Tone::bad};
    case Status::unproven: return {item.status, Tone::warning};
    default: return {item.status, Tone::muted};
  }
}

Record setting_fields(const CaseLabel& label) {
  Record record{{{"Model", Kind::name}, label.model}, {{"Backend"}, label.backend}};
  const auto add = [&](Column column, const std::optional<std::string>& shown) {
    record.push_back({std::move(column), setting_cell(shown.value_or(""))});
  };
  add({.title = "Device", .brief = "Dev"}, label.device);
  add({.title = "Threads", .brief = "Thr"}, label.threads);
  add({.title = "Precision", .brief = "Prec"}, label.precision);
  add({"Input", Kind::name}, label.shapes);
  return record;
}

Record warm_fields(const CaseResult& item, std::size_t base) {
  Cell latency;
  if (item.latency_ms) {
    latency = item.latency_ms->median;
    latency.interval = item.latency_ms->ci95;
    if (item.latency_ms->unstable) {
      latency.mark = "!";
      latency.tone = Tone::warning;
    }
  }
  Cell ratio;
  if (item.relative) {
    ratio = item.relative->ratio;
    if (item.relative->ci95 != Interval{1, 1}) ratio.interval = item.relative->ci95;
  }
  return {
      {{"Latency", Kind::measure, "ms"}, latency},
      {{"Ratio", Kind::measure, item.network ? "in network" : fmt::format("to case {}", base + 1)},
       ratio}};
}

Table main_table(const Cases& cases) {
  const auto timed = std::find_if(cases.begin(), cases.end(), [](const CaseResult& item) {
    return item.latency_ms.has_value();
  });
  const bool warm = timed != cases.end();
  const bool any_timed = std::any_of(cases.begin(), cases.end(), [](const CaseResult& item) {
    return item.stages_ms.has_value();
  });
  const bool checked = std::any_of(
      cases.begin(), cases.end(), [](const CaseResult& item) { return item.accuracy.has_value(); });
  Table table;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const CaseResult& item = cases[index];
    Record record = joined({number_field(index)}, setting_fields(item.label));
    if (warm) append(record, warm_fields(item, static_cast<std::size_t>(timed - cases.begin())));
    if (cases.size() == 1 && warm) record.pop_back();  // Its ratio to itself.
    for (const auto& stage : stage_infos) {
      if (warm && !stage.beside_latency) continue;
      record.push_back({{stage.brief, Kind::measure, "ms"}, stage_cell(item, stage, &Spread::avg)});
    }
    record.push_back({{"Memory", Kind::measure, "MB", "", "Mem"}, item.peak_rss_mb});
    // Where there are no times, there is room for it.
    if (!any_timed) record.push_back(error_field(item));
    record.push_back({{checked ? "Verdict" : "Status"}, outcome_cell(item, checked)});

    add_row(table, std::move(record));
  }
  return without_empty_columns(std::move(table));
}

// Explains the columns and the signs that the table has.
std::vector<Line> legend(const Table& table, const Cases& cases) {
  bool interval = false;
  bool unstable = false;
  bool effect = false;
  for (const auto& row : table.rows) {
    for (const auto& cell : row) {
      interval |= cell.interval.has_value();
      unstable |= !cell.mark.empty();
      effect |= cell.tone == Tone::warning && setting_cell(cell.text).tone == Tone::warning;
    }
  }
  std::set<int> rounds;
  bool warm = false;
  for (const auto& item : cases) {
    if (item.stages_ms) rounds.insert(item.rounds);
    warm |= item.latency_ms.has_value();
  }

  std::vector<std::string> sentences;
  if (warm) {
    sentences.emplace_back(interval ? "Latency: warm median, with its 95% interval."
                                    : "Latency: warm median.");
  }
  if (warm && cases[0].network)
    sentences.emplace_back("Ratio: to the first timed case of the same network.");
  if (!rounds.empty()) {
    sentences.push_back(
        fmt::format("{}: cold, mean of {}{}.", warm ? "Load, First inference" : "Stages",
                    rounds.size() > 1 ? fmt::format("{} to ", *rounds.begin()) : "",
                    counted(static_cast<std::uint64_t>(*rounds.rbegin()), "round")));
  }
  if (effect) sentences.emplace_back("a→b: a was asked for, b applied. a?: the effect is unknown.");
  std::vector<Line> lines;
  if (!sentences.empty()) lines.push_back({"", join(sentences, " "), Tone::muted});
  if (unstable) {
    lines.push_back(
        {"", "! Unstable: the latency stepped from one level to another.", Tone::warning});
  }
  return lines;
}

void add_remarks(Document& document, const Cases& cases) {
  SharedLines samples("case", cases.size());
  SharedLines shapes = samples;
  SharedLines notes = samples;
  SharedLines files = samples;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const CaseResult& item = cases[index];
    if (item.accuracy) samples.add(index, samples_text(*item.accuracy));
    if (!item.outputs.empty()) {
      shapes.add(index, signature_text(item.inputs, item.outputs));
    }
    if (!item.options.empty()) notes.add(index, "Options: " + pairs_text(item.options));
    if (item.first_load_ms) {
      notes.add(index, fmt::format("First load, which filled the model cache: {} ms",
                                   number_text(*item.first_load_ms)));
    }
    if (item.cached_load_ms) {
      notes.add(index,
                fmt::format("Load from the model cache: {} ms", number_text(*item.cached_load_ms)));
    }
    for (const auto& note : routine_texts(notes_of(item))) notes.add(index, note);
    files.add(index, item.dump_dir.value_or(""));
    for (const auto& file : item.artifacts) files.add(index, file);
  }
  document.sections.push_back(task_section(cases));
  append(document.sections, failure_sections(cases));
  append(document.sections, {{"Samples", {}, samples.lines()},
                             {"Shapes that ran", {}, shapes.lines()},
                             {"Notes", {}, notes.lines()},
                             {"Files", {}, files.lines()}});
}

Section stages_section(const Cases& cases) {
  Section section{.title = "Cold stages", .detail = true};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!cases[index].stages_ms) continue;
    for (const auto& [name, figure] : spread_figures) {
      Record record{number_field(index), {{"Of rounds"}, name}};
      for (const auto& stage : stage_infos) {
        record.push_back(
            {{stage.name, Kind::measure, "ms"}, stage_cell(cases[index], stage, figure)});
      }
      add_row(section.table, std::move(record));
    }
  }
  if (section.table.rows.empty()) return section;
  for (const auto& stage : stage_infos) add_fact(section.lines, stage.name, stage.help);
  return section;
}

void add_details(Document& document, const Cases& cases) {
  Table latencies;
  Table outputs;
  SharedLines models("case", cases.size());
  SharedLines effects = models;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const CaseResult& item = cases[index];
    models.add(index, item.model);
    effects.add(index, pairs_text(item.effective.reported));
    if (item.latency_ms) add_row(latencies, joined({number_field(index)}, latency_fields(item)));
    if (!item.accuracy) continue;
    for (const auto& output : item.accuracy->outputs) {
      add_row(outputs, joined({number_field(index)}, metric_fields(output)));
    }
  }
  append(document.sections, {{"Warm inferences", without_empty_columns(latencies), {}, true},
                             stages_section(cases),
                             {"Accuracy", without_empty_columns(outputs), {}, true},
                             {"Settings in effect", {}, effects.lines(), true},
                             {"Models", {}, models.lines(), true}});
}

}  // namespace

void add_view(Document& document, const Run& run) {
  const auto table = main_table(run.cases);
  document.sections.push_back({"", table, legend(table, run.cases)});
  document.mark_conclusion();
  add_sheets(document, run);
  add_size_curves(document, run);
  add_streams(document, run.cases);
  add_sustained(document, run);
  add_remarks(document, run.cases);
  add_details(document, run.cases);
}

}  // namespace nngauge::report
