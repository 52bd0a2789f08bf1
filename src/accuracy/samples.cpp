#include "accuracy/samples.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nngauge {
namespace {

// How many times over it uses up the tightest of its limits.
double severity_of(const OutputAccuracy& output, const Limits& limits) {
  const auto times = [](double error, double limit) { return error / std::max(limit, 1e-12); };
  if (output.match_rate) return times(1 - *output.match_rate, 1 - limits.match_rate);
  if (!output.rel_l2 || !output.peak) {
    return output.verdict == Verdict::pass ? 0 : std::numeric_limits<double>::infinity();
  }
  const double channel = output.worst_channel ? output.worst_channel->rel_l2 : 0;
  return std::max({times(*output.rel_l2, limits.rel_l2), times(*output.peak, limits.peak),
                   times(channel, limits.channel)});
}

// The share after one more trial. Going through the whole count keeps it exact.
double share_with(double share, std::size_t earlier, bool hit) {
  const auto trials = static_cast<double>(earlier);
  return (std::round(share * trials) + (hit ? 1 : 0)) / (trials + 1);
}

void add_agreement(Samples& samples, const OutputAccuracy& output) {
  auto entry =
      std::find_if(samples.agreement.begin(), samples.agreement.end(),
                   [&](const ClassAgreement& known) { return known.output == output.name; });
  if (entry == samples.agreement.end()) {
    if (!output.top_class) return;
    entry = samples.agreement.insert(entry, {output.name, samples.count});
    if (output.top_class->classes > 5) entry->top5 = 0;
  }
  // A sample with no top class, as after a NaN, counts as a disagreement.
  const auto within = [&](std::size_t n) {
    return output.top_class && output.top_class->rank <= n;
  };
  entry->top1 = share_with(entry->top1, entry->samples, within(1));
  if (entry->top5) entry->top5 = share_with(*entry->top5, entry->samples, within(5));
  ++entry->samples;
}

}  // namespace

double severity_of(const Accuracy& accuracy) {
  double severity = 0;
  for (const OutputAccuracy& output : accuracy.outputs)
    severity = std::max(severity, severity_of(output, accuracy.limits));
  return severity;
}

void count_sample(Samples& samples, const Accuracy& sample) {
  for (const OutputAccuracy& output : sample.outputs) add_agreement(samples, output);
  if (sample.verdict == Verdict::fail) ++samples.failed;
  ++samples.count;
}

}  // namespace nngauge
