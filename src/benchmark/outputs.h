// What models make of one input. Nothing is timed, so they all run at once.
#pragma once

#include "accuracy/comparison.h"
#include "base/control.h"
#include "inputs/settings.h"
#include "measure/conditions.h"

namespace nngauge {

// One set for each path; the first model gives the others their inputs. A model that does not run
// is a ModelFailure.
std::vector<TensorSet> outputs_of_models(const std::vector<std::string>& paths,
                                         const InputSettings& settings,
                                         const Conditions& conditions, const Control& control,
                                         Notes& notes);

}  // namespace nngauge
