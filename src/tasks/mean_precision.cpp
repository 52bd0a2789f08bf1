#include "tasks/mean_precision.h"

#include <algorithm>

namespace nngauge {
namespace {

constexpr unsigned iou_limits = 10;  // From 0.5 to 0.95.
constexpr std::size_t max_detections = 100;
constexpr int recall_steps = 100;

// The free object that the box overlaps most, from `least` on.
std::optional<std::size_t> best_object(const Box& box, const std::vector<TrueBox>& truth,
                                       const std::vector<unsigned>& taken, unsigned bit,
                                       double least) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (truth[i].label != box.label || truth[i].crowd || (taken[i] & bit) != 0) continue;
    if (const double overlap = iou(box, truth[i]); overlap >= least) {
      least = overlap;
      best = i;
    }
  }
  return best;
}

}  // namespace

void MeanPrecision::add(const Boxes& detections, const std::vector<TrueBox>& truth) {
  for (const TrueBox& object : truth) classes_[object.label].objects += object.crowd ? 0 : 1;
  std::vector<unsigned> taken(truth.size());
  std::map<std::int64_t, std::size_t> counts;
  for (const Box& box : detections) {
    if (++counts[box.label] > max_detections) continue;
    Detection& detection = classes_[box.label].detections.emplace_back(Detection{box.score});
    for (unsigned step = 0; step < iou_limits; ++step) {
      const double least = 0.5 + 0.05 * step - 1e-9;
      const unsigned bit = 1U << step;
      const auto is_its_crowd = [&](const TrueBox& object) {
        return object.crowd && object.label == box.label &&
               intersection(box, object) > least * box.area();
      };
      if (const auto object = best_object(box, truth, taken, bit, least)) {
        taken[*object] |= bit;
        detection.right |= bit;
      } else if (std::any_of(truth.begin(), truth.end(), is_its_crowd)) {
        detection.ignored |= bit;
      }
    }
  }
}

// The detections are sorted by score.
double MeanPrecision::average_precision(const Class& one, unsigned bit) {
  std::vector<double> recalls;
  std::vector<double> precisions;
  double right = 0;
  for (const Detection& detection : one.detections) {
    if ((detection.ignored & bit) != 0) continue;
    right += (detection.right & bit) != 0 ? 1 : 0;
    recalls.push_back(right / one.objects);
    precisions.push_back(right / static_cast<double>(recalls.size()));
  }
  for (std::size_t i = precisions.size(); i-- > 1;)
    precisions[i - 1] = std::max(precisions[i - 1], precisions[i]);
  double sum = 0;
  for (int step = 0; step <= recall_steps; ++step) {
    // COCO's points are multiples of 0.01, with the rounding that this has.
    const auto reached = std::lower_bound(recalls.begin(), recalls.end(), step * 0.01);
    if (reached != recalls.end()) sum += precisions[reached - recalls.begin()];
  }
  return sum / (recall_steps + 1);
}

std::optional<MeanPrecision::Figures> MeanPrecision::finish() const {
  Figures sums;
  double count = 0;
  for (const auto& entry : classes_) {
    Class one = entry.second;
    if (one.objects == 0) continue;
    std::stable_sort(one.detections.begin(), one.detections.end(),
                     [](const Detection& a, const Detection& b) { return a.score > b.score; });
    sums.at_50 += average_precision(one, 1);
    for (unsigned step = 0; step < iou_limits; ++step)
      sums.from_50_to_95 += average_precision(one, 1U << step) / iou_limits;
    ++count;
  }
  if (count == 0) return std::nullopt;
  return Figures{sums.at_50 / count, sums.from_50_to_95 / count};
}

}  // namespace nngauge
