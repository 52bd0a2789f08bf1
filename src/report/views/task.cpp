#include "report/views/task.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string percent(double share) { return number_text(share, Kind::share); }

Record figure_fields(const TaskResult& task) {
  const auto decibels = [](const char* title, const char* help) {
    return Column{title, Kind::measure, "dB", help};
  };
  return {
      {{"Top-1", Kind::share, "", "Rows with the reference's top class."}, task.top1},
      {{"Top-5", Kind::share, "", "Rows that have it among their first five."}, task.top5},
      {{"KL divergence", Kind::error, "", "From the reference's probabilities, mean of the rows."},
       task.kl_divergence},
      {{"Found", Kind::count, "", "The reference's boxes that the model has too."}, task.found},
      {{"Lost", Kind::count, "", "Those that it lacks."}, task.lost},
      {{"Added", Kind::count, "", "Its boxes that the reference lacks."}, task.added},
      {{"Worst cosine", Kind::cosine, "", "Of any one vector."}, task.worst_cosine},
      {{"Neighbours kept", Kind::share, "", "Of each vector's nearest among the others."},
       task.neighbour_overlap},
      {decibels("SI-SDR", "Mean of the clips."), task.si_sdr_db},
      {decibels("Worst SI-SDR", "Of any one segment."), task.worst_si_sdr_db},
      {decibels("Level", "Over the reference's, mean of the clips."), task.level_db},
      {decibels("Worst level", "Of any one segment."), task.worst_level_db},
  };
}

template <class Items, class Text>
std::string listed(const char* title, const Items& items, const Text& text) {
  constexpr std::size_t most = 6;
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(most, items.size()); ++i) texts.push_back(text(items[i]));
  if (items.size() > most) texts.emplace_back("…");
  return texts.empty() ? "" : title + join(texts, ", ");
}

std::string figures_text(const TaskResult& task) {
  std::vector<std::string> texts;
  for (const auto& [column, cell] : figure_fields(task)) {
    if (!cell.number) continue;
    texts.push_back(column.title + " " + cell_text(cell, column.kind) +
                    (column.unit.empty() ? "" : " " + column.unit));
  }
  return join(texts, ", ");
}

std::string truth_text(const Truth& truth) {
  const auto both = [](const std::string& metric, const BothSides& sides) {
    return fmt::format("{} {} (the reference: {})", metric, percent(sides.output),
                       percent(sides.reference));
  };
  std::string title = truth.metric;
  if (title == "map50") title = "mAP50";
  if (title == "miou") title = "mIoU";
  return "Against the labels: " + both(title, truth) +
         (truth.map50_95 ? ", " + both("mAP50-95", *truth.map50_95) : "");
}

// On one scale, so that a difference that can be heard can be seen.
std::vector<std::string> waveform_texts(const Waveforms& waveforms) {
  constexpr std::size_t width = 40;
  std::vector<std::pair<const char*, std::vector<double>>> sides;
  double top = 1e-30;
  for (const auto& [name, envelope] :
       {std::pair("reference", &waveforms.reference), std::pair("output", &waveforms.output),
        std::pair("difference", &waveforms.difference)}) {
    std::vector<double> sizes(std::min(envelope->low.size(), envelope->high.size()));
    if (sizes.empty()) return {};
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sizes[i] = std::max(-envelope->low[i], envelope->high[i]);
    top = std::max(top, *std::max_element(sizes.begin(), sizes.end()));
    sides.emplace_back(name, largest_of_parts(sizes, width));
  }
  std::vector<std::string> texts;
  for (auto& [name, heights] : sides) {
    const double peak = *std::max_element(heights.begin(), heights.end());
    for (double& height : heights) height /= top;
    texts.push_back(
        fmt::format("{} {}, up to {}", bars_text(heights), name, number_text(peak, Kind::error)));
  }
  return texts;
}

}  // namespace

Line task_line(const TaskResult& task) {
  const Cell verdict = verdict_cell(task.verdict);
  Line line{"", fmt::format("{}: {}.", name_of(task.kind), verdict.text), verdict.tone};
  std::vector<std::string> texts{task.verdict == Verdict::unproven ? "" : task.cause.text,
                                 figures_text(task)};
  if (const auto& first = task.first_difference) {
    texts.push_back(fmt::format("The first that differs is row {}{}: class {}, not {}", first->row,
                                first->sample.empty() ? "" : " of " + first->sample, first->output,
                                first->reference));
  }
  texts.push_back(listed("Changes: ", task.changes, [](const ClassChange& change) {
    return fmt::format("{}→{} ({})", change.reference, change.output, change.count);
  }));
  texts.push_back(listed("IoU by class: ", task.classes, [](const ClassIou& one) {
    return fmt::format("{}: {}", one.label, percent(one.iou));
  }));
  if (task.truth) texts.push_back(truth_text(*task.truth));
  std::vector<Example> differing = task.examples;
  std::erase_if(differing,
                [](const Example& one) { return one.agreement == 1 || one.sample.empty(); });
  texts.push_back(listed("Worst samples: ", differing, [](const Example& one) {
    return fmt::format("{} ({})", one.sample, percent(one.agreement));
  }));
  if (task.waveforms) append(texts, waveform_texts(*task.waveforms));
  for (const std::string& text : texts) {
    if (!text.empty()) line.more.push_back(text.ends_with('.') ? text : text + ".");
  }
  return line;
}

Record task_fields(const TaskResult& task) {
  const auto& truth = task.truth;
  const Record head{
      {{"Task"}, task.kind},
      {{"Verdict"}, verdict_cell(task.verdict)},
      {{"Samples checked", Kind::count}, task.samples},
      {{"Agreement", Kind::share, "", "With the reference's decisions."}, task.agreement},
      {{"Agreement low", Kind::share, "", "Lower end of its 95% interval."},
       task.ci95 ? Cell(task.ci95->front()) : Cell()},
      {{"Agreement high", Kind::share, "", "Upper end of that interval."},
       task.ci95 ? Cell(task.ci95->back()) : Cell()},
      {{"Borderline", Kind::count, "", "Differences that lie just at a threshold."},
       task.borderline},
      {{"Clear agreement", Kind::share, "", "With those forgiven. The verdict rests on it."},
       task.clear_agreement},
      {{"Limit", Kind::share}, task.limit}};
  return joined(joined(head, figure_fields(task)),
                {{{"Truth", Kind::word, "", "What is measured against --labels."},
                  truth ? Cell(truth->metric) : Cell()},
                 {{"Of the model", Kind::share}, truth ? Cell(truth->output) : Cell()},
                 {{"Of the reference", Kind::share}, truth ? Cell(truth->reference) : Cell()}});
}

}  // namespace nngauge::report
