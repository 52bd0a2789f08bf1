// A case is one model with one device, thread count, precision and shape.
#pragma once

#include "measure/runner.h"
#include "models/model.h"
#include "models/runtimes.h"

namespace nngauge {

struct Case {
  const Model* model = nullptr;
  LoadSettings settings;
  std::size_t shape_set = 0;
};

// --device, --threads, --precision and --option. Lists multiply into cases, and an empty one
// stands for the command's default.
struct CaseSettings {
  std::vector<Device> devices;
  std::vector<int> threads;
  std::vector<Precision> precisions;
  std::vector<BackendOption> options;
};

// With the first of each list; by default on the format's usual device, one thread and fp32.
LoadSettings settings_for(const Model& model, const CaseSettings& settings = {},
                          const BackendOptions& options = {});

// By model, device, threads, precision and shape. With no device named, a model gets all that its
// backend has. The models must outlive the cases.
std::vector<Case> expand_cases(std::span<const Model> models, const CaseSettings& settings,
                               std::size_t shape_sets, Runtimes& runtimes);

// A reference runs on the host, unless it is made for an NPU.
inline Conditions conditions_for_reference(const Model& model, const Conditions& conditions) {
  return model.format.usual_device == Device::cpu ? conditions.on_host() : conditions;
}

}  // namespace nngauge
