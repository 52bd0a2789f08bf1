#pragma once

#include "formats/om/container.h"
#include "formats/om/model_def.h"
#include "graph/om.h"

namespace nngauge {

// Adds an Ascend model's tasks and kernels, where its operators run, and its outputs' other names.
void add_ascend_parts(const formats::om::Container& container,
                      const formats::om::ModelDef& definition,
                      const std::vector<formats::om::Graph>& graphs, OmModel& model);

}  // namespace nngauge
