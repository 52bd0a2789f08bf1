#include "report/views/cases.h"

#include <fmt/core.h>

#include "base/text.h"
#include "report/views/accuracy.h"
#include "report/views/words.h"

namespace nngauge::report {

Cell stage_cell(const Case& item, const StageInfo& stage, double Spread::* figure) {
  return item.stages_ms ? Cell((*item.stages_ms).*stage.member.*figure) : Cell();
}

Cell setting_cell(const Case& item, const std::string& key, const std::string& request) {
  const auto effect = item.effective.find(key);
  if (effect == item.effective.end() || effect->second == request) return request;
  return {effect->second == "unknown" ? request + "?" : request + "→" + effect->second,
          Tone::warning};
}

std::string shapes_text(const std::vector<TensorInfo>& tensors) {
  std::vector<std::string> shapes;
  shapes.reserve(tensors.size());
  for (const auto& tensor : tensors) shapes.push_back(shape_or_unknown(tensor));
  return join(shapes, ";");
}

std::vector<std::string> notes_of(const Case& item) {
  auto notes = item.notes;
  if (item.accuracy) append(notes, item.accuracy->notes);
  return notes;
}

CaseNames names_of(const std::vector<Case>& cases) {
  CaseNames names;
  std::vector<std::string> paths;
  std::map<std::string, std::string> first_shapes;  // By model.
  for (const auto& item : cases) {
    paths.push_back(item.model);
    const auto is_usual = [&](const char* key, const std::string& request, const char* usual) {
      return setting_cell(item, key, request).text == usual;
    };
    names.devices |= !is_usual("device", item.device, "cpu");
    names.threads |= !is_usual("threads", std::to_string(item.threads), "1");
    names.precisions |= !is_usual("precision", std::string(name_of(item.precision)), "fp32");
    if (item.inputs.empty()) continue;
    const auto shapes = shapes_text(item.inputs);
    names.shapes |= first_shapes.emplace(item.model, shapes).first->second != shapes;
  }
  names.models = file_labels(paths);
  return names;
}

std::string case_name(const std::vector<Case>& cases, const CaseNames& names, std::size_t index) {
  const Case& item = cases.at(index);
  std::vector<std::string> settings{item.backend};
  if (names.devices) settings.push_back(setting_cell(item, "device", item.device).text);
  if (names.threads) {
    const auto threads = setting_cell(item, "threads", std::to_string(item.threads)).text;
    settings.push_back(threads + (threads == "1" ? " thread" : " threads"));
  }
  if (names.precisions) {
    settings.push_back(setting_cell(item, "precision", std::string(name_of(item.precision))).text);
  }
  if (names.shapes && !item.inputs.empty()) settings.push_back(shapes_text(item.inputs));
  return fmt::format("{} ({})", names.models.at(index), join(settings, ", "));
}

Field number_field(std::size_t index) { return {{"#", Kind::count}, index + 1}; }

Field size_field(const Case& item) {
  const double megabytes = static_cast<double>(item.size_bytes) / (1 << 20);
  return {{"Size", Kind::measure, "MB"}, megabytes > 0 ? Cell(megabytes) : Cell()};
}

Field error_field(const Case& item) {
  return {{"Error", Kind::error, "rel. L2",
           "Of the worst output: its error's L2 norm over the reference's."},
          largest_error(item)};
}

std::vector<Section> failure_sections(const std::vector<Case>& cases) {
  Remarks failures("case", cases.size());
  Remarks errors = failures;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Case& item = cases[index];
    if (item.accuracy) {
      for (const auto& text : failure_texts(*item.accuracy)) failures.add(index, text, Tone::bad);
    }
    (item.status == Status::inaccurate ? failures : errors)
        .add(index, item.error.value_or(""),
             item.status == Status::unavailable ? Tone::warning : Tone::bad);
  }
  return {{"Wrong results", {}, failures.lines()}, {"Did not run", {}, errors.lines()}};
}

Section warnings_section(const std::vector<Case>& cases) {
  constexpr std::string_view mark = "warning: ";
  Remarks warnings("case", cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (const auto& note : notes_of(cases[index])) {
      if (note.starts_with(mark)) warnings.add(index, note.substr(mark.size()), Tone::warning);
    }
  }
  return {"Warnings", {}, warnings.lines()};
}

Record latency_fields(const Case& item) {
  const Latency latency = item.latency_ms.value_or(Latency{});
  const Relative relative = item.relative.value_or(Relative{});
  const auto low = [](const auto& interval) { return interval ? Cell(interval->front()) : Cell(); };
  const auto high = [](const auto& interval) { return interval ? Cell(interval->back()) : Cell(); };
  const auto sampled = [&](auto figure) { return latency.count > 0 ? Cell(figure) : Cell(); };
  const auto time = [](const char* title, const char* help, const char* brief) {
    return Column{title, Kind::measure, "ms", help, brief};
  };
  return {
      {time("Latency", "Median of the warm inferences: set inputs, run, read outputs.", "Median"),
       item.latency_ms ? Cell(latency.median) : Cell()},
      {time("Latency low", "Lower end of the median's 95% interval, taken across rounds.", "Low"),
       low(latency.ci95)},
      {time("Latency high", "Upper end of that interval. It needs six rounds.", "High"),
       high(latency.ci95)},
      {time("Latency p90", "90th percentile, where there are enough samples.", "p90"), latency.p90},
      {time("Latency p99", "99th percentile, where there are enough samples.", "p99"), latency.p99},
      {time("Latency min", "The fastest warm inference.", "Min"), sampled(latency.min)},
      {time("Latency max", "The slowest warm inference.", "Max"), sampled(latency.max)},
      {{"Samples", Kind::count, "", "Warm inferences that were timed."}, sampled(latency.count)},
      {{"Ratio", Kind::measure, "",
        "Latency over the first timed case's, from neighbouring turns."},
       item.relative ? Cell(relative.ratio) : Cell()},
      {{"Ratio low", Kind::measure, "", "Lower end of the ratio's 95% interval.", "Low"},
       low(relative.ci95)},
      {{"Ratio high", Kind::measure, "", "Upper end of the ratio's 95% interval.", "High"},
       high(relative.ci95)},
  };
}

}  // namespace nngauge::report
