#pragma once

#include "graph/om_container.h"
#include "graph/om_graph.h"

namespace nngauge::om {

// Adds an Ascend model's tasks and kernels, where its operators run, and its outputs' other names.
void add_ascend_parts(const Container& container, const ModelDef& definition,
                      const std::vector<Graph>& graphs, OmModel& model);

}  // namespace nngauge::om
