#include "benchmark/sample_timing.h"

#include <algorithm>

#include "stats/quantiles.h"

namespace nngauge {
namespace {

// Of one case's samples, so that memory does not grow with their number.
constexpr std::size_t max_load_bytes = std::size_t{32} << 20;

std::size_t bytes_of(std::span<const Tensor> tensors) {
  std::size_t bytes = 0;
  for (const Tensor& tensor : tensors) bytes += tensor.data.size();
  return bytes;
}

// The worker holds all samples of its load, where an app holds one.
void leave_out_held_samples(Measurement& measurement, const FedCase& fed) {
  const auto held = std::span(fed.inputs).subspan(fed.inputs.size() / fed.samples);
  for (Round& round : measurement.rounds) {
    if (auto& peak = round.closing.peak_rss_mb; peak && !round.turns.empty())
      *peak -= static_cast<double>(bytes_of(held)) / (1 << 20);
  }
}

}  // namespace

SampleTiming::SampleTiming(const std::vector<MeasuredCase>& group, const Case* base, Inputs& inputs)
    : inputs_(inputs) {
  for (const MeasuredCase& one : group) cases_.push_back({one.of});
  if (base != nullptr) cases_.push_back({base});
}

// Empty for a case that has failed.
Feed SampleTiming::feed(Timed& timed, std::size_t sample) {
  if (timed.failure) return {};
  try {
    return inputs_.feed(*timed.of->model, {timed.of->shape_set, sample});
  } catch (const UserError& error) {
    timed.failure = {within("sample " + inputs_.sample_name(sample), error.message())};
    return {};
  }
}

void SampleTiming::sort_samples(const Control& control) {
  std::map<std::string, std::size_t> open_loads;  // By the shapes of all cases.
  for (std::size_t sample = 0; sample < inputs_.sample_count() && !control.cancelled(); ++sample) {
    std::string shapes;
    std::size_t bytes = 0;
    for (Timed& timed : cases_) {
      const std::vector<Tensor> tensors = feed(timed, sample).tensors;
      shapes += shapes_text(infos_of(tensors));
      bytes = std::max(bytes, bytes_of(tensors));
      std::size_t& size = timed.sizes.emplace_back();
      for (const Tensor& tensor : tensors) size = std::max(size, element_count(tensor.info.shape));
      timed.times_ms.emplace_back();
    }
    std::size_t& load = open_loads.try_emplace(shapes, loads_.size()).first->second;
    if (load == loads_.size() || (loads_[load].size() + 1) * bytes > max_load_bytes) {
      load = loads_.size();
      loads_.emplace_back();
    }
    loads_[load].push_back(sample);
  }
}

std::vector<Measurement> SampleTiming::execute(const Plan& plan, const Control& control) {
  if (loads_.empty()) sort_samples(control);
  std::vector<std::vector<Measurement>> parts(cases_.size());  // By case, and then by load.
  const auto count = static_cast<double>(inputs_.sample_count());
  double done = 0;
  for (const std::vector<std::size_t>& samples : loads_) {
    std::vector<FedCase> fed = plan.cases;
    for (FedCase& one : fed) {
      one.inputs.clear();
      one.samples = samples.size();
    }
    for (const std::size_t sample : control.cancelled() ? std::vector<std::size_t>() : samples) {
      for (std::size_t i = 0; i < fed.size(); ++i) {
        for (Tensor& input : feed(cases_[i], sample).tensors)
          fed[i].inputs.push_back(std::move(input));
      }
    }
    const double share = static_cast<double>(samples.size()) / count;
    Plan part{{}, plan.schedule, plan.conditions};
    part.schedule.warm_s *= share;
    part.schedule.keeps_outputs = plan.schedule.keeps_outputs && samples[0] == 0;
    std::vector<std::size_t> playing;
    for (std::size_t i = 0; i < fed.size(); ++i) {
      if (cases_[i].failure) continue;
      playing.push_back(i);
      part.cases.push_back(std::move(fed[i]));
    }
    std::vector<Measurement> played = nngauge::execute(part, control.part(done, share));
    for (std::size_t k = 0; k < playing.size(); ++k) {
      leave_out_held_samples(played[k], part.cases[k]);
      if (auto& failure = played[k].failure) cases_[playing[k]].failure = std::move(failure);
      parts[playing[k]].push_back(std::move(played[k]));
    }
    done += share;
  }
  std::vector<Measurement> all;
  all.reserve(cases_.size());
  for (std::size_t i = 0; i < cases_.size(); ++i)
    all.push_back(joined(cases_[i], std::move(parts[i])));
  return all;
}

// Rounds, turns and passes of one number make a whole, as far as all loads have them. The cold
// stages stay those of the first sample.
Measurement SampleTiming::joined(Timed& timed, std::vector<Measurement> parts) const {
  if (timed.failure || parts.empty()) return {.failure = timed.failure};
  const auto fewest = [&](const auto& count_in) {
    std::size_t count = SIZE_MAX;
    for (std::size_t load = 0; load < parts.size(); ++load) count = std::min(count, count_in(load));
    return count;
  };
  Measurement whole = parts[0];
  whole.rounds.resize(fewest([&](std::size_t load) { return parts[load].rounds.size(); }));
  for (std::size_t r = 0; r < whole.rounds.size(); ++r) {
    Round& round = whole.rounds[r];
    for (const Measurement& part : parts)
      round.closing.peak_rss_mb =
          std::max(round.closing.peak_rss_mb, part.rounds[r].closing.peak_rss_mb);
    round.turns.resize(
        fewest([&](std::size_t load) { return parts[load].rounds[r].turns.size(); }));
    for (std::size_t t = 0; t < round.turns.size(); ++t) {
      const auto times = [&](std::size_t load) -> const std::vector<double>& {
        return parts[load].rounds[r].turns[t].samples_ms;
      };
      std::vector<double>& means = round.turns[t].samples_ms;
      means.assign(
          fewest([&](std::size_t load) { return times(load).size() / loads_[load].size(); }), 0);
      for (std::size_t load = 0; load < parts.size(); ++load) {
        const std::vector<std::size_t>& samples = loads_[load];
        for (std::size_t i = 0; i < means.size() * samples.size(); ++i) {
          timed.times_ms[samples[i % samples.size()]].push_back(times(load)[i]);
          means[i / samples.size()] += times(load)[i] / static_cast<double>(timed.sizes.size());
        }
      }
    }
  }
  return whole;
}

void SampleTiming::add_figures(const Case& one, CaseResult& result) const {
  if (!result.latency_ms) return;
  const Timed& timed = *std::find_if(cases_.begin(), cases_.end(),
                                     [&](const Timed& other) { return other.of == &one; });
  std::vector<double> all;
  for (std::size_t sample = 0; sample < timed.sizes.size(); ++sample) {
    const std::vector<double>& times = timed.times_ms[sample];
    result.timed_samples.push_back(
        {inputs_.sample_name(sample), timed.sizes[sample], median(times)});
    all.insert(all.end(), times.begin(), times.end());
  }
  Latency& latency = *result.latency_ms;
  latency.p90 = supported_quantile(all, 0.9);
  latency.p99 = supported_quantile(all, 0.99);
  latency.min = *std::min_element(all.begin(), all.end());
  latency.max = *std::max_element(all.begin(), all.end());
  latency.count = all.size();
}

}  // namespace nngauge
