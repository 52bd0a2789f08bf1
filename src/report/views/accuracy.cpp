#include "report/views/accuracy.h"

#include <fmt/core.h>

#include "base/text.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string worst_text(const OutputAccuracy& output) {
  std::vector<std::string> texts;
  if (const auto& channel = output.worst_channel) {
    texts.push_back(fmt::format("Worst channel: {} of axis {}, Rel L2 {}", channel->index,
                                channel->axis, number_text(channel->rel_l2, Kind::error)));
  }
  if (!output.worst_elements.empty()) {
    const Element& worst = output.worst_elements.front();
    texts.push_back(fmt::format("Worst element: {} is {}, not {}", shape_text(worst.index),
                                number_text(worst.output, Kind::element),
                                number_text(worst.reference, Kind::element)));
  }
  if (const auto& top = output.top_class; top && top->output != top->reference) {
    texts.push_back(fmt::format("The top class is {}, not {}", top->output, top->reference));
  }
  return join(texts, ". ");
}

}  // namespace

Cell verdict_cell(Verdict verdict) {
  constexpr std::array tones{Tone::good, Tone::warning, Tone::bad};
  return {verdict, tones.at(static_cast<std::size_t>(verdict))};
}

Cell quality_cell(std::optional<Quality> quality, Verdict verdict) {
  // A high cosine proves nothing, so it earns no green, and beside a failure it is played down.
  if (quality && quality <= Quality::good && verdict != Verdict::pass)
    return {*quality, Tone::muted};
  constexpr std::array tones{Tone::plain, Tone::plain, Tone::warning, Tone::bad};
  return quality ? Cell(*quality, tones.at(static_cast<std::size_t>(*quality))) : Cell();
}

Record metric_fields(const OutputAccuracy& output) {
  return {
      {{"Output", Kind::name}, output.name},
      {{"Cosine", Kind::cosine, "", "Cosine of the angle between output and reference."},
       output.cosine},
      {{"RMSE", Kind::error, "", "Root of the mean squared error, in the output's units."},
       output.rmse},
      {{"MAE", Kind::error, "", "Mean absolute error, in the output's units."}, output.mae},
      {{"Max abs", Kind::error, "", "Largest absolute error, in the output's units."},
       output.max_abs},
      {{"Rel L2", Kind::error, "", "L2 norm of the error over that of the reference."},
       output.rel_l2},
      {{"Match", Kind::share, "", "Share of equal elements in an integer or bool output."},
       output.match_rate},
      {{"Quality", Kind::word, "",
        "From the cosine alone: excellent > 0.99, good > 0.95, acceptable > 0.90, else poor."},
       quality_cell(output.quality, output.verdict)},
      {{"Verdict", Kind::word, "",
        "Whether the error is within the limits. It does not rest on the cosine."},
       verdict_cell(output.verdict)},
  };
}

Record output_fields(const Accuracy& accuracy, const OutputAccuracy& output) {
  const auto& channel = output.worst_channel;
  return joined(
      metric_fields(output),
      {
          {{"Reference", Kind::name, "", "The reference's tensor that the output was paired with."},
           output.reference},
          {{"Peak", Kind::error, "", "Max abs over the reference's largest magnitude."},
           output.peak},
          {{"Worst channel", Kind::count, "",
            "The channel with the largest Rel L2, counted from 0."},
           channel ? Cell(channel->index) : Cell()},
          {{"Channel axis", Kind::count}, channel ? Cell(channel->axis) : Cell()},
          {{"Channel rel L2", Kind::error}, channel ? Cell(channel->rel_l2) : Cell()},
          {{"NaN", Kind::count}, output.nan_count},
          {{"Inf", Kind::count}, output.inf_count},
          {{"Limits", Kind::word, "", "The precision whose limits applied."}, accuracy.precision},
          {{"Would meet", Kind::word, "", "For a failure, the finest looser limits that it meets."},
           output.would_meet},
          {{"Reason", Kind::prose}, output.reason},
          {{"Suspect", Kind::prose, "", "A usual mistake that explains the failure."},
           output.suspect},
      });
}

Record element_fields(const Element& element) {
  return {{{"Index"}, shape_text(element.index)},
          {{"Reference", Kind::element}, element.reference},
          {{"Value", Kind::element}, element.output},
          {{"Error", Kind::error}, element.output - element.reference}};
}

std::string metrics_text(const OutputAccuracy& output) {
  std::vector<std::string> texts;
  for (const auto& [column, cell] : metric_fields(output)) {
    if (cell.number) texts.push_back(column.title + " " + cell_text(cell, column.kind));
  }
  return join(texts, ", ");
}

std::vector<Line> failure_lines(const Accuracy& accuracy) {
  std::vector<Line> lines;
  for (const auto& output : accuracy.outputs) {
    if (output.verdict != Verdict::fail) continue;
    Line& line = lines.emplace_back(Line{"", output.name + ":", Tone::bad});
    for (const auto& text :
         {output.reason, output.suspect.value_or(""), metrics_text(output), worst_text(output)}) {
      if (!text.empty()) line.more.push_back(text.ends_with('.') ? text : text + ".");
    }
  }
  return lines;
}

std::string samples_text(const Accuracy& accuracy) {
  if (!accuracy.samples) return "";
  const Samples& samples = *accuracy.samples;
  // With a task, a sample does not fail by itself.
  auto text = accuracy.task && samples.failed == 0
                  ? fmt::format("Of {}, the tensors' figures are those of the worst, {}.",
                                counted(samples.count, "sample"), samples.worst)
                  : fmt::format("{} of {} failed; the figures are those of the worst, {}.",
                                samples.failed, counted(samples.count, "sample"), samples.worst);
  for (const auto& agreement : samples.agreement) {
    text += fmt::format(
        " {}: top-1 agreement {}{}.", agreement.output, number_text(agreement.top1, Kind::share),
        agreement.top5 ? ", top-5 " + number_text(*agreement.top5, Kind::share) : "");
  }
  return text;
}

}  // namespace nngauge::report
