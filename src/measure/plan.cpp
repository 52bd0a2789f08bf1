#include "measure/plan.h"

#include "measure/executor.h"
#include "measure/journal.h"
#include "os/clock.h"

namespace nngauge {

std::vector<Measurement> execute(const Plan& plan, const Control& control) {
  const Site& site = plan.conditions.site;
  // An unload that failed is not tried again, since each try may cost a time limit or the process.
  std::vector<FedCase> fed = plan.cases;
  const auto play = [&](const std::vector<std::size_t>& cases, const Schedule& schedule,
                        const Control& part) {
    Plan round{{}, schedule, plan.conditions};
    for (const std::size_t index : cases) round.cases.push_back(fed[index]);
    const auto measure = [&] { return executor_of(site).play(round, part); };
    const std::int64_t start_ns =
        os::now_ns() + (site.journal != nullptr ? site.journal->recalled_ns() : 0);
    auto played = site.journal != nullptr ? site.journal->recall_or(round, measure) : measure();
    shift_turns(played, start_ns);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (played.at(i).failed_to_unload()) fed[cases[i]].unloads = false;
    }
    return played;
  };
  return measure_in_rounds(plan.cases.size(), play, plan.schedule, control);
}

Measurement run_once(FedCase fed, Conditions conditions, Control control) {
  conditions.cool_to_c.reset();
  control.progress = Control().progress;
  Measurement only = std::move(execute({{std::move(fed)}, {.rounds = 1}, conditions}, control)[0]);
  if (only.failure) raise(*only.failure);
  if (only.rounds.empty()) throw Cancelled();
  return only;
}

}  // namespace nngauge
