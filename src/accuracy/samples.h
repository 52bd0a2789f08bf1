// What many samples add up to.
#pragma once

#include "result/accuracy.h"

namespace nngauge {

// How many times over its worst output uses up the tightest of its limits.
double severity_of(const Accuracy& accuracy);

void count_sample(Samples& samples, const Accuracy& sample);

}  // namespace nngauge
