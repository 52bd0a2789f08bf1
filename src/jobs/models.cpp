#include "jobs/models.h"

#include <algorithm>

#include "base/sha256.h"
#include "base/text.h"
#include "graph/onnx.h"
#include "inputs/folder.h"
#include "measure/executor.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

ModelFormat required_format(const std::string& path) {
  if (const auto format = format_of(path)) return *format;
  fail("{}: its extension is not a model's. Name a file that ends in {}.", path,
       join(model_extensions(), ", "));
}

// A shell's `slim.*` names ncnn's weights too.
bool is_weights_of_another(const fs::path& path, const std::vector<std::string>& paths) {
  return lower_case(path.extension().string()) == ".bin" &&
         std::any_of(paths.begin(), paths.end(), [&](const fs::path& other) {
           return lower_case(other.extension().string()) == ".param" && other.stem() == path.stem();
         });
}

void add_models(const fs::path& folder, std::vector<std::string>& models) {
  const Listing listing = list_folder(folder);
  for (const fs::path& file : listing.other_files) {
    if (format_of(file)) models.push_back(file);
  }
  for (const fs::path& inner : listing.folders) {
    // A link may lead back up.
    if (!fs::is_symlink(inner)) add_models(inner, models);
  }
}

// Of an encrypted model only the device can tell them.
void ask_npu_for_ends(Model& model, const Isolation& isolation, const Control& control) {
  try {
    ModelInfo ends = executor_of(isolation.site).describe(settings_for(model), isolation, control);
    model.info.inputs = std::move(ends.inputs);
    model.info.outputs = std::move(ends.outputs);
  } catch (const UserError&) {
    return;  // Its header can still be inspected, and loading it gives the cause again.
  }
}

void read_declarations(Model& model, Hashes hashes, const Isolation& isolation,
                       const Control& control) {
  const Bytes bytes = os::map_file(model.path);
  if (hashes == Hashes::wanted) model.sha256 = sha256({bytes});
  model.size_bytes = bytes.size();
  if (model.format.name == "onnx") {
    model.info = describe_onnx(bytes, model.path);
  } else if (model.format.name == "om") {
    model.om = read_om(bytes, model.path);
    model.info = model.om->info;
    if (model.info.inputs.empty()) ask_npu_for_ends(model, isolation, control);
  } else {
    model.info = Runner({settings_for(model)}, isolation.at_home(), control).describe();
  }
  for (const std::string& path : model.info.companion_files) {
    const Bytes companion = os::map_file(path);
    if (hashes == Hashes::wanted) model.companion_sha256[path] = sha256({companion});
    model.size_bytes += companion.size();
  }
}

}  // namespace

void Model::require_readable() const {
  if (failure) raise(*failure);
}

std::vector<std::string> models_in(const fs::path& folder) {
  std::vector<std::string> models;
  add_models(folder, models);
  return models;
}

std::vector<std::string> find_models(const std::vector<std::string>& paths) {
  std::vector<std::string> models;
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      const std::size_t before = models.size();
      add_models(path, models);
      if (models.size() == before) {
        fail("{}: this folder holds no model. A model's name ends in {}.", path,
             join(model_extensions(), ", "));
      }
    } else if (!is_weights_of_another(path, paths)) {
      required_format(path);
      models.push_back(path);
    }
  }
  return models;
}

Model open_model(const std::string& path, const Isolation& isolation, const Control& control,
                 Hashes hashes) {
  Model model{.path = path, .format = required_format(path)};
  try {
    read_declarations(model, hashes, isolation, control);
  } catch (const UserError& error) {
    model.info = {};
    model.failure = failure_of(error);
    // The core's own readers name the file where a runner names the stage.
    if (std::string& text = model.failure->message; text.starts_with(path + ": ")) {
      text.replace(0, path.size(), "LoadModel");
    }
  }
  return model;
}

Precision coarsest_precision(const ModelInfo& info, Precision setting) {
  Precision coarsest = std::max(info.weights, setting);
  for (const auto* ends : {&info.inputs, &info.outputs}) {
    for (const TensorInfo& end : *ends) {
      if (end.quantisation && !is_float(end.dtype)) return Precision::int8;
      if (end.dtype == DType::float16 || end.dtype == DType::bfloat16) {
        coarsest = std::max(coarsest, Precision::fp16);
      }
    }
  }
  return coarsest;
}

Precision precision_run_in(const Model& model, const LoadSettings& settings,
                           const Measurement& measurement, std::vector<std::string>& notes) {
  const Precision known = coarsest_precision(model.info, settings.precision);
  const auto& effects = measurement.rounds.front().closing.remarks.effects;
  const auto applied =
      effects.contains("precision") ? parse_enum<Precision>(effects.at("precision")) : std::nullopt;
  if (applied) return std::max(known, *applied);
  if (settings.device != "npu" || known != Precision::fp32) return known;
  add_once(notes, "an NPU may compute in fp16 whatever is asked, so the fp16 limits apply");
  return Precision::fp16;
}

}  // namespace nngauge
