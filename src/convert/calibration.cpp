#include "convert/calibration.h"

#include <algorithm>

#include "base/codes.h"
#include "stream/model_stream.h"

namespace nngauge {
namespace {

std::vector<std::size_t> spread(std::size_t count, std::size_t among) {
  std::vector<std::size_t> indexes(count);
  for (std::size_t i = 0; i < count; ++i) indexes[i] = i * among / count;
  return indexes;
}

Calibration of_samples(const std::vector<std::size_t>& samples, const Model& source,
                       Inputs& inputs) {
  return {samples.size(), [samples, &source, &inputs](std::size_t i) {
            return inputs.feed(source, {.sample = samples.at(i)});
          }};
}

Calibration of_steps(const Model& source, Inputs& inputs, const Conditions& conditions,
                     const Control& control) {
  const auto feeds = std::make_shared<const std::vector<Feed>>(
      feeds_to_calibrate(8 * max_calibration_samples, source, inputs, conditions, control));
  std::size_t steps = 0;
  for (std::size_t sample = 0; sample < inputs.sample_count(); ++sample)
    steps += inputs.feed(source, {.sample = sample}).stream.steps;
  const CalibrationCounts counts{feeds->size(), steps - feeds->size()};
  Note note = fmt::format(
      "calibrated on {} steps, with their state; the verdict covers these and {} others",
      counts.samples, counts.unseen);
  if (counts.unseen == 0) note = Code::calibrated_on_one_input;
  return {feeds->size(), [feeds](std::size_t i) { return feeds->at(i); }, {}, counts, note};
}

// The samples that have the same values are one group.
std::vector<std::vector<std::size_t>> distinct_samples(const Model& source, Inputs& inputs,
                                                       const Control& control) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::string, std::size_t> by_hash;
  for (std::size_t sample = 0; sample < inputs.sample_count(); ++sample) {
    control.go_on();
    const std::string hash = inputs.feed(source, {.sample = sample}).sha256.get();
    const auto [known, is_new] = by_hash.emplace(hash, groups.size());
    if (is_new) groups.emplace_back();
    groups[known->second].push_back(sample);
  }
  return groups;
}

}  // namespace

Calibration choose_calibration(const Model& source, Inputs& inputs, const Conditions& conditions,
                               const Control& control) {
  if (inputs.is_stream()) return of_steps(source, inputs, conditions, control);
  const auto groups = distinct_samples(source, inputs, control);
  std::vector<std::size_t> samples;
  std::set<std::size_t> seen;
  for (const std::size_t i :
       spread(std::min((groups.size() + 1) / 2, max_calibration_samples), groups.size())) {
    samples.push_back(groups[i].front());
    seen.insert(groups[i].begin(), groups[i].end());
  }
  Calibration calibration = of_samples(samples, source, inputs);
  const std::size_t unseen = inputs.sample_count() - seen.size();
  calibration.counts = {samples.size(), unseen};
  calibration.note = Code::calibrated_on_one_input;
  if (unseen == 0) return calibration;
  calibration.seen = std::move(seen);
  calibration.note =
      fmt::format("calibrated on {} of the {} samples; the verdict is from {} others",
                  samples.size(), inputs.sample_count(), unseen);
  return calibration;
}

Calibration spread_samples(std::size_t most, const Model& source, Inputs& inputs) {
  const std::size_t all = inputs.sample_count();
  return of_samples(spread(std::min(all, most), all), source, inputs);
}

}  // namespace nngauge
