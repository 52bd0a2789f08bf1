#pragma once

#include "formats/om/container.h"
#include "formats/om/model_def.h"
#include "graph/om.h"

namespace nngauge {

// Adds the compiled targets of a Kirin model, and where its operators run.
void add_mobile_parts(const formats::om::Container& container,
                      const formats::om::ModelDef& definition, const formats::om::Graph& main,
                      OmModel& model);

}  // namespace nngauge
