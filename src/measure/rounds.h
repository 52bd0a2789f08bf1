// Measures a group of cases in rounds and turns; docs/method.md says why.
#pragma once

#include <memory>

#include "base/control.h"
#include "measure/subject.h"
#include "stats/series.h"

namespace nngauge {

struct Schedule {
  int rounds = 10;
  double warm_s = 0;  // For all cases and rounds together; 0 skips the turns.
  double pause_ms = 0;
  std::uint64_t seed = 0;
};

struct Round {
  Closing closing;
  std::vector<Turn> turns;  // Turns of one number are neighbours across the group.
};

struct Failure {
  std::string message;
  bool unavailable = false;
};
Failure failure_of(const UserError& error);

struct Measurement {
  std::vector<Round> rounds;  // The finished ones.
  // Of the first round's first and last inference; the last only if there were turns.
  std::vector<Tensor> first_outputs;
  std::vector<Tensor> last_outputs;
  std::optional<Failure> failure;  // It took no part after this.
};

// The warm samples, in milliseconds; empty if there are none.
Series series_of(const Measurement& measurement);

using SubjectFactory = std::function<std::unique_ptr<Subject>(std::size_t index, int round)>;

// A case that fails leaves the others to go on. When cancelled, returns what is finished.
std::vector<Measurement> measure_in_rounds(std::size_t count, const SubjectFactory& make_subject,
                                           const Schedule& schedule, const Control& control);

}  // namespace nngauge
