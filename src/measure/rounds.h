// Measures a group of cases in rounds and turns; docs/method.md says why.
#pragma once

#include <memory>

#include "base/control.h"
#include "measure/loaded_case.h"
#include "stats/series.h"

namespace nngauge {

struct Pace {
  // Short enough that neighbours meet the same machine, long enough to hold several inferences.
  std::int64_t turn_ns = 15'000'000;
  std::size_t turn_samples = 1000;
  std::size_t enough_samples = 200'000;  // For each case; more would only make the Result large.
  bool medians_only = false;             // A turn keeps its median alone.
  std::int64_t settle_ns = 14'000'000;
  std::int64_t long_ns = 5'000'000'000;  // See TurnLimits.
};

struct Schedule {
  int rounds = 10;
  double warm_s = 0;  // For all cases and rounds together; 0 skips the turns.
  double pause_ms = 0;
  std::uint64_t seed = 0;
  Pace pace;
  bool keeps_outputs = true;
  int least_rounds = 0;  // If not 0, a slow case gets fewer rounds, down to so many.
};

struct Round {
  Closing closing;
  std::vector<Turn> turns;  // Turns of one number are neighbours across the group.
};

struct Measurement {
  std::vector<Round> rounds;  // The finished ones.
  // Of the first round's first and last inference; the last only if there were turns.
  std::vector<Tensor> first_outputs;
  std::vector<Tensor> last_outputs;
  std::optional<Failure> failure;  // It took no part after this.
  Notes notes;                     // From measure_in_rounds; not in its JSON.

  [[nodiscard]] bool failed_to_unload() const {
    return !rounds.empty() && rounds.back().closing.unload_warning;
  }
};

// Moves all turns in time.
void shift_turns(std::vector<Measurement>& measurements, std::int64_t ns);

// The warm samples, in milliseconds; empty if there are none.
Series series_of(const Measurement& measurement);

using CaseLoader = std::function<std::unique_ptr<LoadedCase>(std::size_t index)>;

// One round, whatever the schedule's count. A case that fails leaves the others to go on.
std::vector<Measurement> play_round(std::size_t count, const CaseLoader& load_case,
                                    const Schedule& schedule, const Control& control);

// Has one round of these cases played, and gives a Measurement for each of them.
using RoundPlayer = std::function<std::vector<Measurement>(const std::vector<std::size_t>& cases,
                                                           const Schedule&, const Control&)>;

// When cancelled, returns what is finished.
std::vector<Measurement> measure_in_rounds(std::size_t count, const RoundPlayer& play,
                                           const Schedule& schedule, const Control& control);

}  // namespace nngauge
