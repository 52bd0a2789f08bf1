// All that a job asks of the machine that runs its models. src/remote/ has those of other devices.
#pragma once

#include "measure/plan.h"
#include "measure/sequence.h"
#include "os/machine.h"

namespace nngauge {

class Executor {
 public:
  virtual ~Executor() = default;

  virtual os::Machine machine() = 0;
  // True where the system allows no workers.
  [[nodiscard]] virtual bool is_one_process() const = 0;

  virtual RuntimeInfo probe(const std::string& backend, Probing probing,
                            const Conditions& conditions, const Control& control) = 0;
  virtual ModelInfo describe(const LoadSettings& settings, const Conditions& conditions,
                             const Control& control) = 0;
  // One round, with its times counted from its start.
  virtual std::vector<Measurement> play(const Plan& plan, const Control& control) = 0;
  // The sequence must not outlive this executor.
  virtual std::unique_ptr<Sequence> start_sequence(SequencePlan plan, const Control& control) = 0;
};

Executor& executor_of(const Site& site);

// Such a site gives verdicts, and nothing that it measures may reach a Result.
inline bool is_emulated(const Site& site) {
  return site.remote != nullptr && site.remote->machine().emulated;
}

// For a flag or a command that is about time or memory alone.
void refuse_under_emulation(std::string_view what, const Site& site);

// A cool-down may take so many times the limit for one step.
inline constexpr double cooling_patience = 5;

}  // namespace nngauge
