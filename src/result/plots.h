// The numbers behind an output's plots, of bounded size. All are finite.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge {

// A Gaussian kernel estimate with Scott's bandwidth, at even steps from `from` to `to`, both
// included.
struct Density {
  double bandwidth = 0;
  double from = 0;
  double to = 0;
  std::vector<double> values;
};
NNGAUGE_JSON_DECLARE(Density);

// For the density and violin plots. One side's percentiles against the other's are the Q-Q plot.
struct Distribution {
  std::vector<double> percentiles;  // 0 to 100, interpolated linearly.
  std::optional<Density> density;   // Empty where all values are equal.
};
NNGAUGE_JSON_DECLARE(Distribution);

// For the scatter and Bland-Altman plots: the worst elements, then an even sample of the others.
struct Points {
  std::size_t worst = 0;  // How many of the first are the worst.
  std::vector<std::size_t> flat_index;
  std::vector<double> reference;
  std::vector<double> output;
};
NNGAUGE_JSON_DECLARE(Points);

// Of output minus reference, over all values: the mean, and 1.96 sample standard deviations around
// it.
struct BlandAltman {
  double mean = 0;
  double lower = 0;
  double upper = 0;
};
NNGAUGE_JSON_DECLARE(BlandAltman);

struct Plots {
  std::size_t count = 0;    // Elements that are finite on both sides.
  std::size_t sampled = 0;  // Those of them from which the distributions are made.
  Distribution reference;
  Distribution output;
  Points points;
  BlandAltman bland_altman;
};
NNGAUGE_JSON_DECLARE(Plots);

}  // namespace nngauge
