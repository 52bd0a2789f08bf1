// Measuring that goes on in batches of rounds, until its figures are sure enough.
#pragma once

#include "measure/rounds.h"

namespace nngauge {

// It needs a round.
bool ran_on_software(const Measurement& one);

// Adds a later batch: a measurement for each of the cases that have not failed.
void append_batch(std::vector<Measurement>& all, std::vector<Measurement> more);

// Whether the interval reaches no farther than so many percent of the ratio from it.
bool is_resolved(double ratio, const std::optional<Interval>& ci95, double percent);

// --resolve, for one group of cases. The schedule's time is the most that the group may have.
class Resolving {
 public:
  Resolving(double percent, const Schedule& whole, std::size_t case_count);

  [[nodiscard]] const Schedule& batch() const { return batch_; }
  // So many spend the time, unless a case is so fast that its rounds end early.
  [[nodiscard]] int usual_batches() const { return usual_batches_; }
  [[nodiscard]] int max_batches() const { return max_batches_; }

  // The base of the ratios is the case at `base` where it is stated, and else the first timed one.
  [[nodiscard]] bool wants_more(const std::vector<Measurement>& all,
                                std::optional<std::size_t> base = std::nullopt) const;

 private:
  double percent_;
  double time_s_;
  Schedule batch_;
  int max_batches_;
  int usual_batches_;
};

}  // namespace nngauge
