// Finds model files and reads what they declare.
#pragma once

#include "backend/formats.h"
#include "graph/om.h"
#include "measure/rounds.h"
#include "measure/runner.h"

namespace nngauge {

// The call was right, but a model or its runtime did not work.
struct ModelFailure : UserError {
  using UserError::UserError;
};

template <class Step>
auto as_model_failure(const std::string& path, const Step& step) {
  try {
    return step();
  } catch (const UserError& error) {
    throw ModelFailure(fmt::format("{}: {}", path, error.what()));
  }
}

struct Model {
  std::string path;
  ModelFormat format;
  std::string sha256;
  std::uint64_t size_bytes = 0;  // With its companion files.
  std::map<std::string, std::string> companion_sha256;
  ModelInfo info;
  std::optional<OmModel> om;
  std::optional<Failure> failure;  // Why `info` is empty; it does not name the file.

  [[nodiscard]] std::string backend() const { return std::string(format.backend); }
  // Throws the failure, if there is one.
  void require_readable() const;
};

// On `device`, or else on the one that its backend is for.
inline LoadSettings settings_for(const Model& model, const std::optional<std::string>& device = {},
                                 int threads = 1, Precision precision = Precision::fp32,
                                 std::map<std::string, std::string> options = {}) {
  return {model.backend(),
          model.path,
          device.value_or(usual_device(model.backend())),
          threads,
          precision,
          std::move(options),
          model.info.companion_files};
}

// A reference runs on the host, unless it is made for an NPU.
inline Isolation as_reference(const Model& model, const Isolation& isolation) {
  return usual_device(model.backend()) == "cpu" ? isolation.at_home() : isolation;
}

// The models below a folder, in order of path and without hidden entries.
std::vector<std::string> models_in(const std::filesystem::path& folder);

// Files stay as given, and a folder becomes its models. A file of no known format, and a folder
// with no model, are UserErrors.
std::vector<std::string> find_models(const std::vector<std::string>& paths);

enum class Hashes : std::uint8_t { wanted, unneeded };

// Only an unknown extension is a UserError; damage is the model's `failure`.
Model open_model(const std::string& path, const Isolation& isolation, const Control& control,
                 Hashes hashes = Hashes::wanted);

// The coarsest of the weights, the ends of the model and `setting`.
Precision coarsest_precision(const ModelInfo& info, Precision setting);
// That, or what the runtime says it made of the settings. There is a round.
Precision precision_run_in(const Model& model, const LoadSettings& settings,
                           const Measurement& measurement, std::vector<std::string>& notes);

}  // namespace nngauge
