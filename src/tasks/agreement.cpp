#include "tasks/agreement.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace nngauge {
namespace {

constexpr std::size_t resamples = 400;
constexpr std::size_t max_examples = 4;
constexpr std::size_t max_runs = 4096;

void add_to(Shares& totals, const Shares& sample) {
  for (const auto& [label, share] : sample) {
    Share& total = totals[label];
    total.hits += share.hits;
    total.trials += share.trials;
  }
}

Interval wilson(double share, double trials) {
  constexpr double z = 1.959963984540054;
  const double pull = z * z / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

}  // namespace

std::optional<double> mean_share(const Shares& shares) {
  double sum = 0;
  double classes = 0;
  for (const auto& [label, share] : shares) {
    if (share.trials == 0) continue;
    sum += share.hits / share.trials;
    ++classes;
  }
  return classes > 0 ? std::optional(sum / classes) : std::nullopt;
}

void Agreement::add(const Shares& sample, double decisions) {
  if (samples_ == max_runs * run_length_) {
    std::vector<Shares> longer(max_runs / 2);
    for (std::size_t i = 0; i < max_runs; ++i) add_to(longer[i / 2], runs_[i]);
    runs_ = std::move(longer);
    run_length_ *= 2;
  }
  if (samples_++ % run_length_ == 0) runs_.emplace_back();
  add_to(runs_.back(), sample);
  add_to(totals_, sample);
  decisions_ += decisions;
}

std::optional<Interval> Agreement::interval() const {
  const auto share = value();
  if (!share) return std::nullopt;
  // NOLINTNEXTLINE(cert-msc51-cpp,cert-msc32-c,bugprone-random-generator-seed): it must repeat.
  std::mt19937_64 random(0);
  std::vector<double> values;
  for (std::size_t i = 0; i < resamples; ++i) {
    Shares drawn;
    for (std::size_t j = 0; j < runs_.size(); ++j) add_to(drawn, runs_[random() % runs_.size()]);
    values.push_back(mean_share(drawn).value_or(*share));
  }
  std::sort(values.begin(), values.end());
  const Interval plain = wilson(std::clamp(*share, 0.0, 1.0), decisions_);
  return Interval{std::min({*share, plain.front(), values[resamples / 40]}),
                  std::max({*share, plain.back(), values[resamples - 1 - resamples / 40]})};
}

void Examples::offer(double severity, const std::function<Example()>& make) {
  if (kept_.size() == max_examples && severity <= kept_.rbegin()->first) return;
  kept_.emplace(severity, make());
  if (kept_.size() > max_examples) kept_.erase(std::prev(kept_.end()));
}

std::vector<Example> Examples::worst_first() const {
  std::vector<Example> all;
  for (const auto& [severity, example] : kept_) {
    if (severity > 0 || all.empty()) all.push_back(example);
  }
  return all;
}

}  // namespace nngauge
