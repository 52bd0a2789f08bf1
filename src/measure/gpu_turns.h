// A GPU clocks down while other cases take their turns, and needs longer than a turn to clock up.
#pragma once

#include "measure/loaded_case.h"

namespace nngauge {

// Takes the turns of one case on a GPU, for one round.
class GpuTurns {
 public:
  // Whether turns with these limits are meant to show a GPU at its working clock.
  static bool suit(const TurnLimits& limits);

  // Runs the case without a break, to learn its latency at that clock. None of this is counted.
  explicit GpuTurns(LoadedCase& loaded);

  // Before the turn it runs uncounted until it has that latency again, or for as long as it took to
  // learn it.
  Turn take(LoadedCase& loaded, const TurnLimits& limits);

  // The latency in those turns over that without a break; empty if there were none.
  [[nodiscard]] std::optional<double> lag() const;

 private:
  std::optional<double> unbroken_ms_;  // Empty where one inference is enough to clock up.
  std::vector<double> turns_ms_;
};

}  // namespace nngauge
