#pragma once

#include "graph/om_container.h"
#include "graph/om_graph.h"

namespace nngauge::om {

// Adds the compiled targets of a Kirin model, and where its operators run.
void add_mobile_parts(const Container& container, const ModelDef& definition, const Graph& main,
                      OmModel& model);

}  // namespace nngauge::om
