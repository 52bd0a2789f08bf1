#include "measure/plan.h"

namespace nngauge {

std::vector<Measurement> execute(const Plan& plan, const Control& control) {
  // Later rounds would print the same again.
  Control quiet = control;
  quiet.log = Control().log;
  const auto make_runner = [&](std::size_t index, int round) {
    return std::make_unique<Runner>(plan.cases[index], plan.isolation,
                                    round == 0 ? control : quiet);
  };
  return measure_in_rounds(plan.cases.size(), make_runner, plan.schedule, control);
}

}  // namespace nngauge
