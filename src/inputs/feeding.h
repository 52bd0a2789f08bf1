// Reads the values that origins.h chose, and fits them to a model.
#pragma once

#include "inputs/samples.h"
#include "models/model.h"

namespace nngauge {

// With a leader, the model gets the leader's values in its own order, layout and types.
Feed make_feed(const SampleSet& set, const Model& model, FeedKey key, const Feed* leader);

}  // namespace nngauge
