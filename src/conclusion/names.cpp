#include "conclusion/names.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "conclusion/size_curves.h"

namespace nngauge {
namespace {

std::string with_effect(std::string_view asked, const std::optional<std::string>& effect) {
  std::string request(asked);
  if (!effect || effect == request) return request;
  return effect == "unknown" ? request + "?" : request + "→" + *effect;
}

// A model with rounded weights goes by those, and not by the precision of its float operators.
std::string precision_text(const CaseResult& item) {
  const auto computed = item.effective.arithmetic();
  std::string text =
      with_effect(name_of(item.precision),
                  computed ? std::optional<std::string>(name_of(*computed)) : std::nullopt);
  if (item.weights.value_or(Storage::fp32) == Storage::fp32) return text;
  const std::string stored = item.weights == Storage::int8 ? "int8" : "fp16 weights";
  return item.precision == Precision::fp32 ? stored : stored + " with " + text;
}

CaseLabel whole_label(const CaseResult& item, std::string model) {
  const auto used =
      item.effective.may_hide_cpu_parts() ? UsedDevice::unknown() : item.effective.device();
  return {std::move(model),
          item.backend,
          with_effect(item.device.name(), used ? std::optional(used->name()) : std::nullopt),
          with_effect(std::to_string(item.threads), item.effective.threads()),
          precision_text(item),
          shapes_text(item.inputs),
          pairs_text(item.options)};
}

// By --dim where that tells a model's cases apart, and else by the shapes, if some model has
// several.
void name_sizes(std::vector<CaseResult>& cases) {
  std::map<std::pair<std::string, std::string>, std::string> first_shapes;  // By model and --dim.
  std::set<std::optional<std::string>> with_shapes;                         // Networks.
  for (const CaseResult& item : cases) {
    const std::string shapes = shapes_text(item.inputs);
    const std::pair key(item.model, varying_dims(item, cases));
    if (!shapes.empty() && first_shapes.emplace(key, shapes).first->second != shapes)
      with_shapes.insert(item.network);
  }
  for (CaseResult& item : cases) {
    if (with_shapes.contains(item.network)) continue;
    const std::string dims = varying_dims(item, cases);
    item.label.shapes = dims.empty() ? std::nullopt : std::optional(dims);
  }
}

}  // namespace

void name_cases(std::vector<CaseResult>& cases) {
  std::vector<std::string> paths;
  paths.reserve(cases.size());
  for (const CaseResult& item : cases) paths.push_back(item.model);
  const std::vector<std::string> models = file_labels(paths);
  for (std::size_t i = 0; i < cases.size(); ++i) cases[i].label = whole_label(cases[i], models[i]);

  using Setting = std::optional<std::string> CaseLabel::*;
  const auto hide = [&](Setting setting) {
    for (CaseResult& item : cases) (item.label.*setting).reset();
  };
  const auto hide_if_all = [&](Setting setting, const char* usual) {
    const auto is_usual = [&](const CaseResult& item) { return item.label.*setting == usual; };
    if (std::all_of(cases.begin(), cases.end(), is_usual)) hide(setting);
  };
  hide_if_all(&CaseLabel::device, "cpu");
  hide_if_all(&CaseLabel::threads, "1");
  hide_if_all(&CaseLabel::precision, "fp32");
  hide_if_all(&CaseLabel::options, "");
  name_sizes(cases);
  for (CaseResult& item : cases) item.name = name_of(item.label);
}

std::string name_of(const CaseLabel& label) {
  return label.model + " (" + settings_text(label) + ")";
}

}  // namespace nngauge
