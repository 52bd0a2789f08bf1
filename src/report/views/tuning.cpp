#include <fmt/core.h>

#include "base/text.h"
#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string file_name(const Case& item) { return item.model.substr(item.model.rfind('/') + 1); }

std::string settings_text(const Case& item) {
  std::vector<std::string> words{item.backend};
  words.push_back(item.device == "cpu" ? counted(static_cast<std::uint64_t>(item.threads), "thread")
                                       : item.device);
  if (item.precision != Precision::fp32) words.emplace_back(name_of(item.precision));
  if (!item.options.empty()) words.push_back(pairs_text(item.options));
  return join(words, ", ");
}

Record fields_of(const std::vector<Case>& cases, std::size_t index, const Case* best) {
  const Case& item = cases[index];
  const bool ranked = best != nullptr && item.relative && best->relative;
  return {
      number_field(index),
      {{"Model", Kind::name}, file_name(item)},
      {{"Settings", Kind::prose}, settings_text(item)},
      {{"Latency", Kind::measure, "ms"}, item.latency_ms ? Cell(item.latency_ms->median) : Cell()},
      {{"Ratio", Kind::measure, "to best",
        "Latency over the best case's, by way of the case that ran beside both."},
       ranked ? Cell(item.relative->ratio / best->relative->ratio) : Cell()},
      error_field(item),
      {{"Memory", Kind::measure, "MB", "", "Mem"}, item.peak_rss_mb},
      size_field(item),
      {{"Load", Kind::measure, "ms"}, stage_cell(item, stage_infos[0], &Spread::avg)}};
}

std::vector<Line> winner_lines(const Run& run, const Tuning& tuning) {
  if (!tuning.best) {
    return {{"",
             tuning.front.empty() ? "No case is right and within the limits."
                                  : "The search did not finish, so it names no winner.",
             Tone::bad}};
  }
  const Case& best = run.cases[*tuning.best];
  std::string text =
      fmt::format("Best: case {}, {} ({})", *tuning.best + 1, file_name(best), settings_text(best));
  if (best.latency_ms) text += fmt::format(", {} ms", number_text(best.latency_ms->median));
  std::vector<Line> lines{{"", text + ".", Tone::good}};
  if (const auto& gain = tuning.speedup; gain && gain->ci95 && tuning.baseline != tuning.best) {
    lines.push_back(
        {"", fmt::format(
                 "That is {} times as fast ({} to {}) as the file as given, on as many threads.",
                 number_text(gain->ratio), number_text(gain->ci95->front()),
                 number_text(gain->ci95->back()))});
  }
  lines.push_back(tuning.confirmed
                      ? Line{"", "A fresh measurement beside its closest rivals confirmed it."}
                      : Line{"",
                             "Not confirmed: the lead changed in two fresh measurements. Raise "
                             "--time, or use a quieter machine.",
                             Tone::warning});
  add_fact(lines, "File", best.model);
  for (const std::string& note : best.notes) {
    if (note.starts_with("warning: "))
      lines.push_back({"Warning", note.substr(note.find(' ') + 1), Tone::warning});
  }
  return lines;
}

// One line for each file and cause, however many settings it was tried with.
std::vector<Line> dropped_lines(const Run& run, const Tuning& tuning) {
  std::vector<Line> lines;
  std::vector<std::string> files;
  for (std::size_t i = 0; i < run.cases.size(); ++i) {
    const Case& item = run.cases[i];
    if (tuning.fates[i] > Fate::over_limit) continue;
    const std::size_t known = files.size();
    add_once(files, item.model);
    if (files.size() == known) continue;
    std::string why = item.error.value_or(item.notes.empty() ? "" : item.notes.back());
    for (const std::string& note : item.notes) {
      if (!item.error && note.find("--max-") != std::string::npos) why = note;
    }
    if (item.status == Status::inaccurate && item.accuracy) {
      for (const OutputAccuracy& output : item.accuracy->outputs) {
        if (output.verdict == Verdict::fail)
          why = fmt::format("'{}' is wrong. {}", output.name, output.reason);
      }
    }
    lines.push_back({fmt::format("case {}", i + 1),
                     fmt::format("{} ({}): {}", file_name(item), settings_text(item), why),
                     Tone::warning});
  }
  return lines;
}

}  // namespace

void add_view(Document& document, const Run& run, const Tuning& tuning) {
  const Case* const best = tuning.best ? &run.cases[*tuning.best] : nullptr;
  Table front;
  for (const std::size_t index : tuning.front) add_row(front, fields_of(run.cases, index, best));
  Table all;
  for (std::size_t index = 0; index < run.cases.size(); ++index) {
    add_row(all, joined(fields_of(run.cases, index, best), {{{"Got to"}, tuning.fates[index]}}));
  }
  const Line legend{"",
                    fmt::format("The front of {} tried: each is ahead of all faster ones in error, "
                                "memory, size or load time.",
                                counted(run.cases.size(), "case")),
                    Tone::muted};
  if (!tuning.front.empty())
    document.sections.push_back({"", without_empty_columns(front), {legend}});
  append(document.sections, {{"", {}, winner_lines(run, tuning)},
                             {.title = "In your app", .code = tuning.recipe},
                             {"Dropped", {}, dropped_lines(run, tuning)},
                             {"All cases", all, {}, true}});
  document.sheets.push_back({"Search", all, 2});
}

}  // namespace nngauge::report
