// From the executions of operators to a Profile.
#pragma once

#include "profile/vocabulary.h"
#include "result/profile.h"

namespace nngauge {

// One execution of one operator, as in nng_operator.
struct OperatorEvent {
  std::string name;
  std::string type;    // As the runtime spells it.
  std::string device;  // Empty for the session's own.
  int run = 0;
  std::optional<std::int64_t> start_ns;  // On any one clock; only where a real start is known.
  std::int64_t duration_ns = 0;
  std::vector<Shape> output_shapes;
};

// Averages over the runs that the events name, so leave out the warm-up's. `device` is the
// session's own. The caller fills in `model`, `backend` and `unprofiled_us`.
Profile summarise(const std::vector<OperatorEvent>& events, const UsedDevice& device);

// Works out the shares, the kinds and the sums from `operators` and `device`.
void add_totals(Profile& profile);

}  // namespace nngauge
