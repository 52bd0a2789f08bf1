// A share of decisions that agree, with its interval. It keeps a few figures for each sample, or
// for runs of them where there are thousands, as the steps of a stream are.
#pragma once

#include <functional>
#include <map>

#include "result/task.h"

namespace nngauge {

struct Share {
  double hits = 0;
  double trials = 0;
};
using Shares = std::map<std::int64_t, Share>;  // By class, where each class is to weigh the same.

// The mean over the classes of their hits over their trials. Empty with no trial.
std::optional<double> mean_share(const Shares& shares);

class Agreement {
 public:
  // One sample, in which the model made `decisions` that could each have gone wrong by itself.
  void add(const Shares& sample, double decisions);

  [[nodiscard]] const Shares& totals() const { return totals_; }
  [[nodiscard]] std::optional<double> value() const { return mean_share(totals_); }

  // The wider of two 95% intervals on each side: Wilson's on the decisions, which allows for
  // mistakes that were not met, and a bootstrap over the samples, whose decisions hang together.
  [[nodiscard]] std::optional<Interval> interval() const;

 private:
  std::vector<Shares> runs_;
  std::size_t run_length_ = 1;
  std::size_t samples_ = 0;
  Shares totals_;
  double decisions_ = 0;
};

// The few samples that differ most.
class Examples {
 public:
  // `make` is called only if the sample is among them so far.
  void offer(double severity, const std::function<Example()>& make);
  [[nodiscard]] std::vector<Example> worst_first() const;

 private:
  std::multimap<double, Example, std::greater<>> kept_;
};

}  // namespace nngauge
