// What the user states about models where their files leave a choice: --signature and --layout.
#pragma once

#include <set>
#include <span>

#include "backend/session.h"

namespace nngauge {

struct Model;

struct ModelChoices {
  std::optional<std::string> signature;
  Layouts layouts;
  // Those by which the user or the reference calls inputs and outputs. A TFLite model has two sets,
  // and goes by its signature's unless some of these are only its tensors'.
  std::set<std::string> names;

  [[nodiscard]] ModelChoices with_names_of(const Model& reference) const;
};

// From NAME=NCHW or NAME=NHWC.
void add_layout(Layouts& layouts, const std::string& text);

// Gives the model those of the layouts that are for its inputs and outputs. `file` is its own.
void take_layouts(Model& model, const Bytes& file, const Layouts& layouts);

// A choice that no model of the job has a use for is a UserError. `reference` may be null.
void require_use(const ModelChoices& choices, std::span<const Model> models,
                 const Model* reference);

}  // namespace nngauge
