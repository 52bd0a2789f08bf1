// The search for the fewest layers that a port must keep in float. converters/quantise.py makes the
// files that are tried; here they are checked and timed.
#pragma once

#include "benchmark/benchmark.h"
#include "convert/source_model.h"

namespace nngauge {

// Shares out --search-time: each search gets an equal part of what those before it have left.
class MixedSearches {
 public:
  // The arguments must outlive this. With `precision`, ports are checked in that.
  MixedSearches(SourceModel& source, const BenchmarkSettings& checking,
                std::optional<Precision> precision, double time_s, std::size_t count)
      : source_(source),
        checking_(checking),
        precision_(precision),
        left_s_(time_s),
        waiting_(count) {}

  // Gives the passing port with the fewest layers kept, or else the try that came closest. If the
  // fp32 port is not right, only the first try is made. With `timed`, the tries get their speeds.
  Port& search(const Port& floats, bool floats_are_right, Variant variant, bool timed,
               const Control& control);

 private:
  SourceModel& source_;
  const BenchmarkSettings& checking_;
  std::optional<Precision> precision_;
  double left_s_;
  std::size_t waiting_;
};

}  // namespace nngauge
