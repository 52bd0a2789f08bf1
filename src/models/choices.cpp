#include "models/choices.h"

#include <algorithm>

#include "base/text.h"
#include "graph/onnx_layout.h"
#include "models/model.h"

namespace nngauge {

ModelChoices ModelChoices::with_names_of(const Model& reference) const {
  ModelChoices more = *this;
  more.names.merge(reference.end_names());
  return more;
}

void add_layout(Layouts& layouts, const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const std::string word = lower_case(text.substr(equals + 1));
  if (equals == std::string::npos || equals == 0 || (word != "nchw" && word != "nhwc"))
    fail("--layout {}: write NAME=NCHW or NAME=NHWC, with the name of an input or output.", text);
  if (!layouts.emplace(text.substr(0, equals), word == "nchw" ? Layout::nchw : Layout::nhwc).second)
    fail("--layout {}: this tensor has a layout already. Give one.", text);
}

void take_layouts(Model& model, const Bytes& file, const Layouts& layouts) {
  if (layouts.empty()) return;
  // A port keeps its source's names, so what is stated of one must not turn the other round too.
  const std::set<std::string> shown =
      model.is_onnx() ? channels_first_tensors(read_onnx_graph(file, model.path))
                      : std::set<std::string>();
  for (auto* const ends : {&model.info.inputs, &model.info.outputs}) {
    for (TensorInfo& end : *ends) {
      const auto stated = layouts.find(end.name);
      if (stated == layouts.end()) continue;
      end.layout = model.layouts[end.name] =
          shown.contains(end.name) ? Layout::nchw : stated->second;
      if (end.layout == stated->second) continue;
      model.info.notes.push_back(fmt::format(
          "its graph shows that '{}' is NCHW, so --layout is for the other models", end.name));
    }
  }
}

void require_use(const ModelChoices& choices, std::span<const Model> models,
                 const Model* reference) {
  std::vector<const Model*> all;
  for (const Model& model : models) all.push_back(&model);
  if (reference != nullptr) all.push_back(reference);
  const auto some = [&](const auto& holds) { return std::any_of(all.begin(), all.end(), holds); };
  if (choices.signature && !some([](const Model* model) { return model->has_signatures(); }))
    fail("--signature {}: only a TFLite model has signatures. Leave it out.", *choices.signature);
  // A model that cannot be read may be the one that is meant, and has the better error.
  if (some([](const Model* model) { return model->failure.has_value(); })) return;
  std::set<std::string> names;
  for (const Model* model : all) names.merge(model->end_names());
  for (const auto& [name, layout] : choices.layouts) {
    if (names.contains(name)) continue;
    fail("--layout {}={}: no input or output has this name. Give one of: {}.", name,
         name_of(layout), join(std::vector(names.begin(), names.end()), ", "));
  }
}

}  // namespace nngauge
