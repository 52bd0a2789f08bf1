#include "tasks/box.h"

#include <algorithm>
#include <iterator>

namespace nngauge {

double Box::area() const { return std::max(0.0, x2 - x1) * std::max(0.0, y2 - y1); }

double intersection(const Box& a, const Box& b) {
  return Box{std::max(a.x1, b.x1), std::max(a.y1, b.y1), std::min(a.x2, b.x2), std::min(a.y2, b.y2)}
      .area();
}

double iou(const Box& a, const Box& b) {
  const double shared = intersection(a, b);
  if (shared > 0) return shared / (a.area() + b.area() - shared);
  // A box with no area is still the same as itself.
  return a.x1 == b.x1 && a.y1 == b.y1 && a.x2 == b.x2 && a.y2 == b.y2 ? 1 : 0;
}

Boxes detections_among(const Boxes& candidates, double score, double overlap) {
  // Only a broken model has more, and the time is the square of their number.
  constexpr std::size_t max_candidates = 10'000;
  Boxes sorted;
  std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(sorted),
               [&](const Box& box) { return box.score >= score && !box.runner_up; });
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Box& a, const Box& b) { return a.score > b.score; });
  sorted.resize(std::min(sorted.size(), max_candidates));
  Boxes kept;
  for (const Box& box : sorted) {
    const auto covers = [&](const Box& better) {
      return better.label == box.label && iou(better, box) > overlap;
    };
    if (std::none_of(kept.begin(), kept.end(), covers)) kept.push_back(box);
  }
  return kept;
}

}  // namespace nngauge
