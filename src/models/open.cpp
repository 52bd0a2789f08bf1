#include "models/open.h"

#include <algorithm>

#include "base/sha256.h"
#include "graph/onnx.h"
#include "measure/executor.h"
#include "models/case.h"
#include "models/find.h"
#include "models/roles.h"

namespace nngauge {
namespace {

// Only the NPU can tell the inputs and outputs of an encrypted model.
void ask_npu_for_ends(Model& model, const Conditions& conditions, const Control& control) {
  try {
    ModelInfo ends =
        executor_of(conditions.site).describe(settings_for(model), conditions, control);
    model.info.inputs = std::move(ends.inputs);
    model.info.outputs = std::move(ends.outputs);
  } catch (const UserError&) {
    return;  // Its header can still be inspected, and loading it gives the cause again.
  }
}

ModelInfo ask_backend(const Model& model, const Conditions& conditions, const Control& control) {
  return Runner({settings_for(model)}, conditions.on_host(), control).describe();
}

void read_declarations(Model& model, const ModelChoices& choices, Hashes hashes,
                       const Conditions& conditions, const Control& control) {
  const Bytes bytes = os::map_file(model.path);
  if (hashes == Hashes::wanted) model.sha256 = sha256({bytes});
  model.size_bytes = bytes.size();
  if (model.is_onnx()) {
    model.info = describe_onnx(bytes, model.path);
  } else if (model.format.name == "om") {
    model.om = read_om(bytes, model.path);
    model.info = model.om->info;
    if (model.info.inputs.empty()) ask_npu_for_ends(model, conditions, control);
  } else {
    if (choices.signature && model.has_signatures())
      model.choices["signature"] = *choices.signature;
    model.info = ask_backend(model, conditions, control);
    choose_names(model, choices.names, conditions, control);
  }
  take_layouts(model, bytes, choices.layouts);
  model.length_inputs = length_inputs(model, bytes);
  for (const std::string& path : model.info.companion_files) {
    const Bytes companion = os::map_file(path);
    if (hashes == Hashes::wanted) model.companion_sha256[path] = sha256({companion});
    model.size_bytes += companion.size();
  }
}

}  // namespace

void choose_names(Model& model, const std::set<std::string>& names, const Conditions& conditions,
                  const Control& control) {
  const auto known_to = [&](const Model& named) {
    const std::set<std::string> own = named.end_names();
    return std::count_if(names.begin(), names.end(),
                         [&](const std::string& name) { return own.contains(name); });
  };
  if (!model.has_signatures() ||
      known_to(model) >= std::min(std::ssize(names), std::ssize(model.end_names())))
    return;
  Model other = model;
  other.choices["names"] = "tensors";
  try {
    other.info = ask_backend(other, conditions, control);
  } catch (const UserError&) {
    return;  // An older plug-in, which knows no other names than these.
  }
  for (auto* const ends : {&other.info.inputs, &other.info.outputs}) {
    for (TensorInfo& end : *ends) state_layout(end, other.layouts);
  }
  if (known_to(other) > known_to(model)) model = std::move(other);
}

Model open_model(const std::string& path, const Conditions& conditions, const Control& control,
                 const ModelChoices& choices, Hashes hashes) {
  Model model{.path = path, .format = required_format(path)};
  try {
    read_declarations(model, choices, hashes, conditions, control);
  } catch (const UserError& error) {
    model.info = {};
    model.failure = failure_of(error);
    // The core's own readers name the file where a runner names the stage.
    if (const std::string text = error.what(); text.starts_with(path + ": ")) {
      model.failure->cause = within("LoadModel", text.substr(path.size() + 2));
    }
  }
  return model;
}

std::vector<Model> open_models(const std::vector<std::string>& paths, const Conditions& conditions,
                               const Control& control, const ModelChoices& choices) {
  const std::vector<std::string> files = find_models(paths);
  std::vector<Model> models;
  for (const std::string& file : files) {
    control.go_on();
    control.progress(static_cast<double>(models.size()) / static_cast<double>(files.size()),
                     "reading the models");
    models.push_back(open_model(file, conditions, control, choices));
  }
  return models;
}

}  // namespace nngauge
