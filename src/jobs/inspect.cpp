#include "jobs/inspect.h"

#include "models/open.h"

namespace nngauge {

Result run_job(const InspectSettings& settings, const Conditions& conditions,
               const Control& control) {
  const ModelChoices choices{settings.signature};
  Model model = open_model(settings.model, conditions, control, choices);
  require_use(choices, {}, &model);
  if (const auto& failure = model.failure) {
    if (failure->unavailable) throw ModelFailure(within(model.path, failure->cause));
    // The file takes the place of the stage.
    throw UserError(within(model.path, without_place(failure->cause)));
  }
  const auto weights = model.stored_weights();
  return {Inspection{model.path, std::string(model.format.name), model.backend(), model.sha256,
                     model.size_bytes, std::move(model.info), std::move(model.om), weights}};
}

}  // namespace nngauge
