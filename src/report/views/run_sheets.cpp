#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/cases.h"
#include "report/views/task.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Cell status_cell(Status status) {
  constexpr std::array tones{Tone::good, Tone::bad, Tone::bad, Tone::warning, Tone::warning};
  return {status, tones.at(static_cast<std::size_t>(status))};
}

Record stage_fields(const CaseResult& item) {
  Record record;
  for (const auto& stage : stage_infos) {
    for (const auto& [name, figure] : spread_figures) {
      record.push_back({{fmt::format("{} {}", stage.name, name), Kind::measure, "ms", stage.help},
                        stage_cell(item, stage, figure)});
    }
  }
  return record;
}

Record accuracy_fields(const CaseResult& item) {
  double cosine_sum = 0;
  int cosines = 0;
  std::optional<Quality> worst;
  std::vector<std::string> details;
  const Accuracy accuracy = item.accuracy.value_or(Accuracy{});
  for (const auto& output : accuracy.outputs) {
    cosine_sum += output.cosine.value_or(0);
    cosines += output.cosine ? 1 : 0;
    worst = std::max(worst, output.quality);
    details.push_back(
        fmt::format("{}: {} ({})", output.name, name_of(output.verdict), metrics_text(output)));
  }
  if (accuracy.samples) details.push_back(samples_text(accuracy));
  return {
      {{"AvgCosine", Kind::cosine, "", "Mean cosine of the outputs that have one."},
       cosines > 0 ? Cell(cosine_sum / cosines) : Cell()},
      {{"WorstQuality", Kind::word, "", "The lowest Quality among the outputs."},
       quality_cell(worst, accuracy.verdict)},
      {{"AccuracyDetails", Kind::prose, "", "Each output's verdict and metrics."},
       join(details, "; ")},
  };
}

// These keep the names and the order that HarmonyOS benchmark apps use.
Record customary_fields(const CaseResult& item) {
  Record record{
      {{"Backend"}, item.backend},
      {{"Model", Kind::name}, item.label.model},
      {{"RunCount", Kind::count, "", "Rounds that the case finished; each loads the model afresh."},
       item.rounds},
      {{"Device", Kind::word, "", "a→b: a was asked for, b applied. a?: the effect is unknown."},
       setting_cell(item.label.device.value_or(item.device.name()))},
  };
  append(record, stage_fields(item));
  append(record,
         {
             {{"Status", Kind::word, "",
               "ok, unproven, inaccurate, error, or unavailable where the runtime is missing."},
              status_cell(item.status)},
             {{"Error", Kind::prose}, item.error},
         });
  append(record, accuracy_fields(item));
  append(record, {{{"InputShapes", Kind::prose}, shapes_text(item.inputs)},
                  {{"OutputShapes", Kind::prose}, shapes_text(item.outputs)}});
  return record;
}

Cell stability_cell(const CaseResult& item) {
  if (!item.latency_ms) return {};
  return item.latency_ms->unstable ? Cell("yes", Tone::warning) : Cell("no");
}

Record case_fields(const CaseResult& item, std::size_t index, Cell rank) {
  auto record = customary_fields(item);
  append(record,
         {
             {{"Case", Kind::count, "", "The number by which the other sheets name the case."},
              index + 1},
             {{"Threads", Kind::count, "", "As asked for; see In effect."}, item.threads},
             {{"Precision", Kind::word, "", "As asked for; see In effect."}, item.precision},
             {{"Verdict"}, item.accuracy ? verdict_cell(item.accuracy->verdict) : Cell()},
             {{"Rank", Kind::word, "",
               "Among the ok cases of its network and --dim: fastest, or tied where the leaders "
               "cannot be told apart."},
              std::move(rank)},
         });
  append(record, latency_fields(item));
  append(
      record,
      {
          {{"Unstable", Kind::word, "", "Whether the latency stepped from one level to another."},
           stability_cell(item)},
          {{"Peak memory", Kind::measure, "MB", "Peak resident memory of the case's process."},
           item.peak_rss_mb},
          {{"First load", Kind::measure, "ms", "The load that filled the model cache."},
           item.first_load_ms},
          {{"Cached load", Kind::measure, "ms", "A load from the model cache."},
           item.cached_load_ms},
          {{"In effect", Kind::prose, "", "The settings that the backend says really applied."},
           pairs_text(item.effective.reported)},
          {{"Options", Kind::prose}, pairs_text(item.options)},
          {{"Weights", Kind::word, "", "The coarsest precision in which the file stores weights."},
           item.weights},
          {{"Runtime version"}, item.runtime_version},
          {{"Size", Kind::count, "bytes", "The model with its companion files."},
           item.size_bytes > 0 ? Cell(item.size_bytes) : Cell()},
          {{"SHA-256", Kind::name}, item.sha256},
          {{"Path", Kind::name}, item.model},
          {{"Dump", Kind::name}, item.dump_dir},
          {{"Notes", Kind::prose}, notes_text(notes_of(item))},
          {{"Network", Kind::name, "", "In a project of several."}, item.network},
      });
  return joined(record, stream_fields(item.stream.value_or(Stream())));
}

Cell rank_cell(const Run& run, std::size_t index) {
  std::optional<Ranking> ranking = run.ranking;
  for (const Workload& workload : run.workloads) {
    if (std::count(workload.cases.begin(), workload.cases.end(), index) > 0)
      ranking = workload.ranking;
  }
  if (!ranking) return {};
  const auto& tied = ranking->tied;
  if (index != ranking->fastest && std::find(tied.begin(), tied.end(), index) == tied.end())
    return {};
  return tied.empty() ? Cell("fastest", Tone::good) : Cell("tied");
}

// A wrong case says so beside its bar, lest it be taken for the winner.
Sheet latency_sheet(const Run& run) {
  Table warm;
  Table cold;
  bool intervals = false;
  for (std::size_t index = 0; index < run.cases.size(); ++index) {
    const CaseResult& item = run.cases[index];
    const Field label{{"Case", Kind::name},
                      fmt::format("{}. {}{}", index + 1, item.name,
                                  item.status == Status::inaccurate ? " FAIL" : "") +
                          (item.status == Status::unproven ? " unproven" : "")};
    if (item.latency_ms) {
      auto figures = latency_fields(item);
      figures.resize(3);  // The median and its interval.
      add_row(warm, joined({label}, std::move(figures)));
      intervals |= item.latency_ms->ci95.has_value();
    }
    if (item.stages_ms) {
      add_row(cold,
              {label, {{"RunModel avg", Kind::measure, "ms"}, item.stages_ms->run_model.avg}});
    }
  }
  if (warm.rows.empty())
    return {"Latency", cold, 0, BarChart{"First inference after loading (ms)"}};
  if (!intervals) return {"Latency", warm, 0, BarChart{"Median warm latency (ms)"}};
  return {"Latency", warm, 0,
          BarChart{"Median warm latency (ms); orange is its 95% interval", 0, 1, {{2, 3}}}};
}

}  // namespace

void add_sheets(Document& document, const Run& run) {
  Table cases = empty_table(case_fields({}, 0, {}));
  Table outputs;
  Table tasks;
  for (std::size_t index = 0; index < run.cases.size(); ++index) {
    const CaseResult& item = run.cases[index];
    add_row(cases, case_fields(item, index, rank_cell(run, index)));
    if (!item.accuracy) continue;
    const Record key{{{"Case", Kind::count}, index + 1}, {{"Model", Kind::name}, item.label.model}};
    if (item.accuracy->task) add_row(tasks, joined(key, task_fields(*item.accuracy->task)));
    for (const auto& output : item.accuracy->outputs) {
      add_row(outputs, joined(key, output_fields(*item.accuracy, output)));
    }
  }
  append(document.sheets,
         {{"Cases", std::move(cases), 2}, latency_sheet(run), {"Accuracy", std::move(outputs), 3}});
  if (!tasks.rows.empty())
    document.sheets.push_back({"Decisions", without_empty_columns(tasks), 2});
}

}  // namespace nngauge::report
