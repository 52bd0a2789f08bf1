// Reads what a model file declares.
#pragma once

#include "base/control.h"
#include "measure/conditions.h"
#include "models/choices.h"
#include "models/model.h"

namespace nngauge {

enum class Hashes : std::uint8_t { wanted, unneeded };

// Only an unknown extension is a UserError. Damage is the model's `failure`, which starts with the
// stage, LoadModel.
Model open_model(const std::string& path, const Conditions& conditions, const Control& control,
                 const ModelChoices& choices = {}, Hashes hashes = Hashes::wanted);

// Describes a TFLite model again by its tensors' names, if those are more of `names`.
void choose_names(Model& model, const std::set<std::string>& names, const Conditions& conditions,
                  const Control& control);

// For a model that was opened without them.
void add_hashes(Model& model);

// Changes with any of its files.
std::string joined_hashes(const Model& model);

// From now on `check` sees each file that a model brings, and may refuse it with a UserError.
void guard_companions(void (*check)(const std::string& model, const std::string& companion));

// A UserError if one of its files is no longer the one that was read.
void require_unchanged(const Model& model);

// The models that files and folders name.
std::vector<Model> open_models(const std::vector<std::string>& paths, const Conditions& conditions,
                               const Control& control, const ModelChoices& choices = {});

}  // namespace nngauge
