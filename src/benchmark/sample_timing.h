// --time-samples: times a group on all samples, and not on the first alone.
#pragma once

#include "benchmark/measured_case.h"
#include "measure/plan.h"

namespace nngauge {

// A pass is one inference of each sample. Its mean counts as one warm time, so a change that slows
// only a few samples still moves the median and the ratios.
class SampleTiming {
 public:
  // `base` may be null. All must outlive this.
  SampleTiming(const std::vector<MeasuredCase>& group, const Case* base, Inputs& inputs);

  // As `execute` does, for a plan of the group and then the base.
  std::vector<Measurement> execute(const Plan& plan, const Control& control);

  // Puts the figures of single inferences into a case that has its latency.
  void add_figures(const Case& one, CaseResult& result) const;

 private:
  struct Timed {
    const Case* of = nullptr;
    std::optional<Failure> failure;
    std::vector<std::size_t> sizes;             // By sample.
    std::vector<std::vector<double>> times_ms;  // By sample; each has as many.
  };

  void sort_samples(const Control& control);
  Feed feed(Timed& timed, std::size_t sample);
  Measurement joined(Timed& timed, std::vector<Measurement> parts) const;

  Inputs& inputs_;
  std::vector<Timed> cases_;
  // The samples of each load. A model takes one shape for as long as it is loaded.
  std::vector<std::vector<std::size_t>> loads_;
};

}  // namespace nngauge
