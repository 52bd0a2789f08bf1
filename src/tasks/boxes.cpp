// --task boxes: detections, matched by class and overlap.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "tasks/box_formats/formats.h"
#include "tasks/labels/box_labels.h"
#include "tasks/mean_precision.h"

namespace nngauge {
namespace {

constexpr double match_iou = 0.5;
constexpr double same_place_iou = 0.7;
// A box on one side alone is just at a threshold if the other side has a candidate in its place,
// whose score is lower by no more than a margin. That is three times the amount by which scores
// move the other way, so it allows for noise and not for a loss that all scores share.
constexpr double least_margin = 0.03;
constexpr double most_margin = 0.2;
constexpr std::size_t max_shown = 200;

// How far the other side's candidate for this box falls short of its score.
double shortfall(const Box& box, const Boxes& candidates) {
  double least = std::numeric_limits<double>::infinity();
  for (const Box& other : candidates) {
    if (other.label == box.label && iou(box, other) >= same_place_iou)
      least = std::min(least, box.score - other.score);
  }
  return least;
}

// Offsets from anchors, read as corners, give boxes that overlap nothing, and a right port would
// fail.
void require_corners(const Boxes& detections) {
  const auto inverted = std::count_if(detections.begin(), detections.end(), [](const Box& box) {
    return box.x2 < box.x1 || box.y2 < box.y1;
  });
  if (inverted < 4 || 2 * inverted <= std::ssize(detections)) return;
  fail(
      "--decode: {} of the reference's {} boxes end before they start, so these values are no "
      "corners. Name another format, or a script that decodes them.",
      inverted, detections.size());
}

struct Side {
  Boxes candidates;
  Boxes detections;
  std::vector<bool> matched;
};

// Of the boxes that one side has alone, over all samples.
class Unmatched {
 public:
  void add(const Side& own, const Side& other) {
    for (std::size_t i = 0; i < own.detections.size(); ++i) {
      if (own.matched[i]) continue;
      ++count;
      const double by = shortfall(own.detections[i], other.candidates);
      if (by <= most_margin) near_.push_back(static_cast<float>(by));
    }
  }

  // `change` is the other side's score less this side's, for one box that both have.
  void add_change(double change) {
    ++changes_;
    if (change > 0) rise_squares_ += change * change;
  }

  [[nodiscard]] std::size_t borderline() const {
    const double noise = changes_ > 0 ? std::sqrt(2 * rise_squares_ / changes_) : 0;
    const double margin = std::clamp(3 * noise, least_margin, most_margin);
    return static_cast<std::size_t>(
        std::count_if(near_.begin(), near_.end(), [&](float by) { return by <= margin; }));
  }

  std::size_t count = 0;

 private:
  std::vector<float> near_;
  double changes_ = 0;
  double rise_squares_ = 0;
};

// What the boxes' coordinates count in: shares of the frame, or its pixels. Without a frame, none.
std::optional<Size> extent_of(const Side& reference, const Side& output, const Scene& scene) {
  const auto is_share = [](const Box& box) { return box.x2 <= 2 && box.y2 <= 2; };
  const Boxes& boxes = reference.candidates.empty() ? output.candidates : reference.candidates;
  return std::all_of(boxes.begin(), boxes.end(), is_share) ? Size{1, 1} : frame_of(scene);
}

Example example_of(const TaskSample& sample, double agreement, const Side& reference,
                   const Side& output) {
  Size around{1, 1};
  for (const Side* side : {&reference, &output}) {
    for (const Box& box : side->detections)
      around = {std::max(around.width, box.x2), std::max(around.height, box.y2)};
  }
  const Size extent = extent_of(reference, output, sample.scene).value_or(around);
  Example example{sample.name, agreement,
                  jpeg_base64(picture_of(sample.scene).value_or(blank_picture(extent)))};
  const auto show = [&](const Side& side, bool matched, BoxState state) {
    for (std::size_t i = 0; i < side.detections.size() && example.boxes.size() < max_shown; ++i) {
      const Box& box = side.detections[i];
      const auto share = [](double value, double whole) {
        return std::round(1e4 * std::clamp(value / whole, 0.0, 1.0)) / 1e4;
      };
      if (side.matched[i] != matched) continue;
      example.boxes.push_back({{share(box.x1, extent.width), share(box.y1, extent.height),
                                share(box.x2, extent.width), share(box.y2, extent.height)},
                               box.score,
                               box.label,
                               state});
    }
  };
  show(reference, false, BoxState::lost);
  show(output, false, BoxState::added);
  show(reference, true, BoxState::found);
  return example;
}

class BoxTally : public Tally {
 public:
  BoxTally(const BoxFormat& format, const TaskSettings& settings, const BoxLabels* labels)
      : format_(format),
        score_(settings.score.value_or(0.25)),
        overlap_(settings.iou.value_or(0.45)),
        labels_(labels) {}

  void add(const TaskSample& sample) override {
    Side reference = decoded(sample, &Aligned::reference);
    require_corners(reference.detections);
    Side output = decoded(sample, &Aligned::output);
    const auto found = static_cast<double>(match(reference, output));
    lost_.add(reference, output);
    added_.add(output, reference);
    const double all =
        static_cast<double>(reference.detections.size() + output.detections.size()) - found;
    agreement.add({{0, {found, all}}}, all);
    if (labels_ != nullptr) {
      const auto truth = labels_->of(sample.name, extent_of(reference, output, sample.scene),
                                     sample.scene.placement);
      precisions_[0].add(reference.detections, truth);
      precisions_[1].add(output.detections, truth);
    }
    if (all > 0)
      examples.offer(all - found,
                     [&] { return example_of(sample, found / all, reference, output); });
  }

  TaskOutcome finish(TaskResult& result) override {
    result.found = found_;
    result.lost = lost_.count;
    result.added = added_.count;
    result.borderline = lost_.borderline() + added_.borderline();
    if (result.agreement) {
      result.clear_agreement = static_cast<double>(found_ + result.borderline) /
                               static_cast<double>(found_ + lost_.count + added_.count);
    }
    if (const auto reference = precisions_[0].finish()) {
      const MeanPrecision::Figures output = precisions_[1].finish().value();
      result.truth = Truth{{reference->at_50, output.at_50},
                           "map50",
                           BothSides{reference->from_50_to_95, output.from_50_to_95}};
    }
    return {found_ + lost_.count > 0};
  }

 private:
  [[nodiscard]] Side decoded(const TaskSample& sample, Tensor Aligned::* which) const {
    std::vector<Tensor> tensors;
    tensors.reserve(sample.pairs.size());
    for (const Aligned& pair : sample.pairs) tensors.push_back(pair.*which);
    Side side{format_.decode(tensors, std::max(score_ - most_margin, score_ / 5))};
    side.detections = detections_among(side.candidates, score_, overlap_);
    side.matched.resize(side.detections.size());
    return side;
  }

  // Each of the reference's boxes, the surest first, takes the free one that it overlaps most.
  std::size_t match(Side& reference, Side& output) {
    std::size_t found = 0;
    for (std::size_t i = 0; i < reference.detections.size(); ++i) {
      const Box& box = reference.detections[i];
      std::pair<double, std::size_t> best;
      for (std::size_t j = 0; j < output.detections.size(); ++j) {
        if (!output.matched[j] && output.detections[j].label == box.label)
          best = std::max(best, {iou(box, output.detections[j]), j});
      }
      if (best.first < match_iou) continue;
      reference.matched[i] = output.matched[best.second] = true;
      ++found;
      // A score near 1 hardly moves, and says nothing of the noise at the threshold.
      const double other = output.detections[best.second].score;
      if (std::min(box.score, other) > std::max(0.9, (1 + score_) / 2)) continue;
      lost_.add_change(other - box.score);
      added_.add_change(box.score - other);
    }
    found_ += found;
    return found;
  }

  const BoxFormat& format_;
  double score_;
  double overlap_;
  const BoxLabels* labels_;
  std::size_t found_ = 0;
  Unmatched lost_;
  Unmatched added_;
  std::array<MeanPrecision, 2> precisions_;  // Of the reference, and of the output.
};

class BoxesTask : public Task {
 public:
  BoxesTask(const TaskSettings& given, BoxFormat format) : format_(std::move(format)) {
    if (given.labels) labels_.emplace(*given.labels);
  }

  [[nodiscard]] std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const override {
    return format_.choose(references, settings);
  }
  [[nodiscard]] bool reads_lists() const override { return format_.is_list; }
  std::unique_ptr<Tally> start() override {
    return std::make_unique<BoxTally>(format_, settings, labels_ ? &*labels_ : nullptr);
  }
  [[nodiscard]] double usual_limit() const override { return 0.96; }

 private:
  BoxFormat format_;
  std::optional<BoxLabels> labels_;
};

}  // namespace

std::unique_ptr<Task> boxes_task(const TaskSettings& settings, double timeout_s,
                                 const Control& control) {
  return std::make_unique<BoxesTask>(settings, box_format(settings, timeout_s, control));
}

}  // namespace nngauge
