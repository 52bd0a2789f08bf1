#include "conclusion/size_curves.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/text.h"
#include "conclusion/names.h"

namespace nngauge {
namespace {

class Curves {
 public:
  explicit Curves(const std::vector<CaseResult>& cases) : cases_(cases) {}

  // `rest` tells the curve from others of the same model and settings.
  void add(const std::string& axis, const std::string& rest, SizePoint point) {
    const CaseResult& item = cases_[point.case_index];
    CaseLabel label = item.label;
    label.shapes = rest.empty() ? std::nullopt : std::optional(rest);
    const std::string name = name_of(label);
    const auto [found, is_new] = places_.try_emplace({axis, name}, curves_.size());
    if (is_new) curves_.push_back({axis, name, label});
    curves_[found->second].points.push_back(point);
  }

  // Those of one axis stand together. Where lists of both kinds multiply, a size may repeat, and
  // then nothing can be drawn.
  std::vector<SizeCurve> finish() && {
    const auto by_size = [](const SizePoint& a, const SizePoint& b) { return a.size < b.size; };
    for (SizeCurve& curve : curves_) std::sort(curve.points.begin(), curve.points.end(), by_size);
    std::erase_if(curves_, [&](const SizeCurve& curve) {
      const auto& points = curve.points;
      return points.size() < 2 ||
             std::adjacent_find(points.begin(), points.end(), std::not_fn(by_size)) != points.end();
    });
    std::stable_sort(curves_.begin(), curves_.end(),
                     [](const SizeCurve& a, const SizeCurve& b) { return a.axis < b.axis; });
    return std::move(curves_);
  }

 private:
  const std::vector<CaseResult>& cases_;
  std::vector<SizeCurve> curves_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
};

bool are_uneven(const std::vector<TimedSample>& samples) {
  return std::any_of(samples.begin(), samples.end(),
                     [&](const TimedSample& one) { return one.size != samples[0].size; });
}

// Samples of one size give their mean.
void add_samples(Curves& curves, const CaseResult& item, std::size_t index) {
  std::map<std::size_t, std::vector<double>> by_size;
  for (const TimedSample& sample : item.timed_samples)
    by_size[sample.size].push_back(sample.median_ms);
  for (const auto& [size, times] : by_size) {
    const double sum = std::accumulate(times.begin(), times.end(), 0.0);
    curves.add("", item.label.shapes.value_or(""),
               {static_cast<std::int64_t>(size), sum / static_cast<double>(times.size()), index});
  }
}

}  // namespace

std::string varying_dims(const CaseResult& item, const std::vector<CaseResult>& cases,
                         const std::string& but) {
  std::vector<std::string> words;
  for (const auto& dim : item.dims) {
    const auto differs = [&](const CaseResult& other) {
      const auto found = other.dims.find(dim.first);
      return other.network == item.network && found != other.dims.end() && *found != dim;
    };
    if (dim.first != but && std::any_of(cases.begin(), cases.end(), differs))
      words.push_back(fmt::format("{}={}", dim.first, dim.second));
  }
  return join(words, " ");
}

std::vector<SizeCurve> size_curves(const std::vector<CaseResult>& cases) {
  Curves curves(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const CaseResult& item = cases[i];
    if (!item.latency_ms) continue;
    if (are_uneven(item.timed_samples)) {
      add_samples(curves, item, i);
      continue;
    }
    const double ms = item.latency_ms->median;
    for (const auto& [name, size] : item.dims)
      curves.add(name, varying_dims(item, cases, name), {size, ms, i});
    const auto sizes = input_sizes(item);
    if (varying_dims(item, cases).empty() && !sizes.empty())
      curves.add("", "", {static_cast<std::int64_t>(sizes.back()), ms, i});
  }
  return std::move(curves).finish();
}

}  // namespace nngauge
