#include "report/views/accuracy.h"

#include <fmt/core.h>

#include "base/text.h"

namespace nngauge::report {
namespace {

std::string sentence(std::string text) {
  if (!text.empty() && !text.ends_with('.')) text += '.';
  return text;
}

}  // namespace

Cell verdict_cell(Verdict verdict) {
  return {verdict, verdict == Verdict::pass ? Tone::good : Tone::bad};
}

Cell quality_cell(std::optional<Quality> quality) {
  // A high cosine proves nothing, so it earns no green.
  constexpr std::array tones{Tone::plain, Tone::plain, Tone::warning, Tone::bad};
  return quality ? Cell(*quality, tones.at(static_cast<std::size_t>(*quality))) : Cell();
}

Record metric_fields(const OutputAccuracy& output) {
  return {
      {{"Output", Kind::name}, output.name},
      {{"Cosine", Kind::cosine, "", "Cosine of the angle between output and reference."},
       output.cosine},
      {{"RMSE", Kind::value, "", "Root of the mean squared error, in the output's units."},
       output.rmse},
      {{"MAE", Kind::value, "", "Mean absolute error, in the output's units."}, output.mae},
      {{"Max abs", Kind::value, "", "Largest absolute error, in the output's units."},
       output.max_abs},
      {{"Rel L2", Kind::value, "", "L2 norm of the error over that of the reference."},
       output.rel_l2},
      {{"Match", Kind::share, "", "Share of equal elements in an integer or bool output."},
       output.match_rate},
      {{"Quality", Kind::word, "",
        "From the cosine alone: excellent > 0.99, good > 0.95, acceptable > 0.90, else poor."},
       quality_cell(output.quality)},
      {{"Verdict", Kind::word, "",
        "Whether the error is within the limits. It does not rest on the cosine."},
       verdict_cell(output.verdict)},
  };
}

Record output_fields(const OutputAccuracy& output) {
  auto record = metric_fields(output);
  append(
      record,
      {
          {{"Reference", Kind::name, "", "The reference's tensor that the output was paired with."},
           output.reference},
          {{"Reason", Kind::prose}, output.reason},
      });
  return record;
}

std::string metrics_text(const OutputAccuracy& output) {
  std::vector<std::string> texts;
  for (const auto& [column, cell] : metric_fields(output)) {
    if (cell.number) texts.push_back(column.title + " " + cell_text(cell, column.kind));
  }
  return join(texts, ", ");
}

std::vector<std::string> failure_texts(const Accuracy& accuracy) {
  std::vector<std::string> texts;
  for (const auto& output : accuracy.outputs) {
    if (output.verdict == Verdict::pass) continue;
    const auto text = fmt::format("{}: {} {}", output.name, sentence(output.reason),
                                  sentence(metrics_text(output)));
    texts.emplace_back(trim(text));
  }
  return texts;
}

}  // namespace nngauge::report
