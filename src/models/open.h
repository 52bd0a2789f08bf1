// Reads what a model file declares.
#pragma once

#include "base/control.h"
#include "measure/conditions.h"
#include "models/model.h"

namespace nngauge {

enum class Hashes : std::uint8_t { wanted, unneeded };

// Only an unknown extension is a UserError. Damage is the model's `failure`, which starts with the
// stage, LoadModel.
Model open_model(const std::string& path, const Conditions& conditions, const Control& control,
                 Hashes hashes = Hashes::wanted);

// The models that files and folders name.
std::vector<Model> open_models(const std::vector<std::string>& paths, const Conditions& conditions,
                               const Control& control);

}  // namespace nngauge
