#include "models/open.h"

#include <algorithm>

#include "base/sha256_file.h"
#include "graph/onnx.h"
#include "measure/executor.h"
#include "models/case.h"
#include "models/find.h"
#include "models/roles.h"
#include "os/job_files.h"

namespace nngauge {
namespace {

void (*companion_guard)(const std::string&, const std::string&) = nullptr;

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

void read_declarations(Model& model, const ModelChoices& choices, const Conditions& conditions,
                       const Control& control) {
  const Bytes bytes = os::map_input(model.path);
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
    if (companion_guard != nullptr) companion_guard(model.path, path);
    model.size_bytes += os::map_input(path).size();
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
    read_declarations(model, choices, conditions, control);
    // Last, so that a large file that is refused is refused quickly.
    if (hashes == Hashes::wanted) add_hashes(model);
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

void add_hashes(Model& model) {
  model.sha256 = sha256_of_file(model.path);
  for (const std::string& path : model.info.companion_files)
    model.companion_sha256[path] = sha256_of_file(path);
}

std::string joined_hashes(const Model& model) {
  std::string all = model.sha256;
  for (const auto& [path, hash] : model.companion_sha256) all += hash;
  return all;
}

void guard_companions(void (*check)(const std::string&, const std::string&)) {
  companion_guard = check;
}

void require_unchanged(const Model& model) {
  os::require_unchanged(model.path);
  for (const std::string& path : model.info.companion_files) os::require_unchanged(path);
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
