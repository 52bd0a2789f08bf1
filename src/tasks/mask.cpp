// --task mask: a class for each pixel, as scores or as the classes themselves.
#include <algorithm>
#include <cmath>

#include "accuracy/scores.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "tasks/labels/mask_labels.h"
#include "tasks/task.h"
#include "tensor/layout.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

// A class with fewer pixels that clearly differ is a speckle, which any rounding makes or removes.
constexpr double speckle_pixels = 16;
constexpr double least_class_iou = 0.75;
constexpr double least_sample_agreement = 0.75;
constexpr std::size_t max_listed_classes = 32;

struct Pixel {
  std::int32_t reference = 0;
  std::int32_t output = 0;
  bool near_tie = false;
};

struct Masks {
  std::vector<Pixel> pixels;
  std::int64_t height = 1;
  std::int64_t width = 1;
  bool binary = false;
};

void add_scored_pixels(Masks& masks, const Aligned& pair, const Axis& axis) {
  for_each_row(pair, axis, [&](Row reference, Row output) {
    const std::size_t top = top_of(reference);
    const std::size_t other = top_of(output);
    const auto is_tied = [](Row row, std::size_t first, std::size_t second) {
      if (are_probabilities(row)) return row[first] <= row[second] * std::exp(tie_logits);
      return row[first] - row[second] <= tie_logits;
    };
    masks.pixels.push_back(
        {static_cast<std::int32_t>(top), static_cast<std::int32_t>(other),
         top != other && is_tied(reference, top, other) && is_tied(output, other, top)});
  });
}

// One value for each pixel: its class, or the probability or the logit of class 1.
void add_single_pixels(Masks& masks, const Aligned& pair) {
  bool whole = true;
  bool shares = true;
  for_each_place(pair, [&](double reference, double) {
    whole = whole && reference == std::rint(reference) && reference >= 0;
    shares = shares && reference >= 0 && reference <= 1.001;
  });
  masks.binary = shares || !whole;
  const bool are_classes = !holds_real_values(pair.reference.info) || !masks.binary;
  const double threshold = shares ? 0.5 : 0;
  const double tie = shares ? tie_logits / 4 : tie_logits;  // The sigmoid's slope is a quarter.
  const auto class_of = [&](double value) {
    return are_classes ? static_cast<std::int32_t>(std::lround(std::clamp(value, -1e9, 1e9)))
                       : static_cast<std::int32_t>(value > threshold);
  };
  for_each_place(pair, [&](double reference, double output) {
    const double farther = std::max(std::abs(reference - threshold), std::abs(output - threshold));
    masks.pixels.push_back({class_of(reference), class_of(output), !are_classes && farther <= tie});
  });
}

Masks masks_of(const Aligned& pair) {
  const TensorInfo& info = pair.reference.info;
  Shape sizes = info.shape;
  const std::size_t rank = sizes.size();
  const bool one_each = rank < 3 || long_axes(sizes).size() < 3 ||
                        (rank == 4 && (sizes[1] == 1 || sizes[3] == 1)) ||
                        (!holds_real_values(info) && (rank == 3 || element_size(info.dtype) > 1));
  Masks masks;
  if (one_each) {
    add_single_pixels(masks, pair);
  } else {
    const Layout layout = info.layout != Layout::unknown ? info.layout : pair.output.info.layout;
    const Axis axis = axis_of(sizes, channel_axis_number(sizes, layout));
    add_scored_pixels(masks, pair, axis);
    masks.binary = axis.size == 2;
    sizes[axis.number] = 1;
  }
  sizes = long_axes(sizes);
  if (!sizes.empty()) masks.width = sizes.back();
  if (sizes.size() > 1) masks.height = sizes[sizes.size() - 2];
  return masks;
}

// Hits are the intersection and trials the union.
class Overlaps {
 public:
  void add(std::int64_t a, std::int64_t b) {
    if (last_ == nullptr || a != last_label_) last_ = &shares[last_label_ = a];
    ++last_->trials;
    ++(a == b ? last_->hits : shares[b].trials);
  }

  Shares shares;

 private:
  Share* last_ = nullptr;
  std::int64_t last_label_ = 0;
};

// The mean IoU, in which a speckle counts as right.
double without_speckles(Shares shares) {
  for (auto& [label, share] : shares) {
    if (share.trials - share.hits < speckle_pixels && share.hits > 0) share.hits = share.trials;
    if (share.trials < speckle_pixels / 4) share.hits = share.trials;
  }
  return mean_share(shares).value_or(1);
}

// Green where both find the same, red where the reference's class is lost, blue where one is added.
Image differences(const Masks& masks, const Scene& scene) {
  const Size size{static_cast<double>(masks.width), static_cast<double>(masks.height)};
  Image image = picture_of(scene).value_or(blank_picture(size));
  auto* value = image.pixels.data();
  for (std::int64_t y = 0; y < image.height; ++y) {
    for (std::int64_t x = 0; x < image.width; ++x, value += 3) {
      const Pixel& pixel = masks.pixels[static_cast<std::size_t>(
          y * masks.height / image.height * masks.width + x * masks.width / image.width)];
      if (pixel.reference == 0 && pixel.output == 0) continue;
      const bool same = pixel.reference == pixel.output;
      const std::array if_different =
          pixel.reference != 0 ? std::array{240, 40, 40} : std::array{50, 110, 255};
      const std::array tint = same ? std::array{40, 200, 90} : if_different;
      const int weight = same ? 3 : 8;  // Of 10.
      for (std::size_t i = 0; i < 3; ++i)
        value[i] = static_cast<std::uint8_t>((weight * tint.at(i) + (10 - weight) * value[i]) / 10);
    }
  }
  return image;
}

class MaskTally : public Tally {
 public:
  explicit MaskTally(const MaskLabels* labels) : labels_(labels) {}

  void add(const TaskSample& sample) override {
    const Masks masks = masks_of(sample.pairs[0]);
    if (masks.pixels.empty()) return;
    Overlaps all;
    Overlaps clear;
    for (const Pixel& pixel : masks.pixels) {
      finds_ = finds_ || pixel.reference != 0;
      const bool forgiven = pixel.near_tie && pixel.reference != pixel.output;
      near_ties_ += forgiven ? 1 : 0;
      all.add(pixel.reference, pixel.output);
      clear.add(pixel.reference, forgiven ? pixel.reference : pixel.output);
    }
    const auto area = static_cast<double>(masks.height * masks.width);
    agreement.add(all.shares, static_cast<double>(masks.pixels.size()) / area);
    clear_.add(clear.shares, 0);
    if (labels_ != nullptr) add_truth(sample, masks);

    // A small region in one sample is too unsteady to fail the model by itself.
    Shares large = clear.shares;
    std::erase_if(large, [&](const auto& entry) { return entry.second.trials < area / 20; });
    const double own = mean_share(large).value_or(1);
    if (own < worst_.first) worst_ = {own, sample.name};
    const double share = mean_share(all.shares).value_or(1);
    examples.offer(1 - share, [&] {
      return Example{sample.name, share, jpeg_base64(differences(masks, sample.scene))};
    });
  }

  TaskOutcome finish(TaskResult& result) override {
    if (!result.agreement) return {};
    result.borderline = near_ties_;
    result.clear_agreement = without_speckles(clear_.totals());
    for (const auto& [label, share] : agreement.totals())
      result.classes.push_back({label, share.hits / share.trials});
    std::stable_sort(result.classes.begin(), result.classes.end(),
                     [](const ClassIou& a, const ClassIou& b) { return a.iou < b.iou; });
    result.classes.resize(std::min(result.classes.size(), max_listed_classes));
    if (const auto reference = mean_share(truth_[0].shares))
      result.truth = Truth{{*reference, mean_share(truth_[1].shares).value_or(0)}, "miou"};

    TaskOutcome outcome{finds_};
    if (worst_.first < least_sample_agreement && result.samples > 1) {
      outcome.outlier = {Code::sample_is_off,
                         {{"sample", worst_.second}, {"agreement", percent_text(worst_.first)}}};
    }
    for (const auto& [label, share] : clear_.totals()) {
      const double iou = share.hits / share.trials;
      if (iou < least_class_iou && share.trials - share.hits >= speckle_pixels)
        outcome.outlier = {Code::class_is_lost, {{"label", label}, {"iou", percent_text(iou)}}};
    }
    return outcome;
  }

 private:
  void add_truth(const TaskSample& sample, const Masks& masks) {
    const auto truth = labels_->of(sample.name, masks.width, masks.height, masks.pixels.size(),
                                   masks.binary, sample.scene.placement);
    for (std::size_t i = 0; i < truth.size(); ++i) {
      if (truth[i] == MaskLabels::ignored) continue;
      truth_[0].add(truth[i], masks.pixels[i].reference);
      truth_[1].add(truth[i], masks.pixels[i].output);
    }
  }

  const MaskLabels* labels_;
  bool finds_ = false;
  std::size_t near_ties_ = 0;
  Agreement clear_;
  std::pair<double, std::string> worst_{1, ""};
  std::array<Overlaps, 2> truth_;  // With the reference, and with the output.
};

class MaskTask : public Task {
 public:
  explicit MaskTask(const TaskSettings& given) {
    if (given.labels) labels_.emplace(*given.labels);
  }

  [[nodiscard]] std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const override {
    const auto fits = [](const TensorInfo& info) {
      return long_axes(info.shape).size() >= 2 && long_axes(info.shape).size() <= 4;
    };
    return {choose_one(references, settings, fits, "a map with a height and a width")};
  }

  std::unique_ptr<Tally> start() override {
    return std::make_unique<MaskTally>(labels_ ? &*labels_ : nullptr);
  }

  [[nodiscard]] double usual_limit() const override { return 0.96; }

 private:
  std::optional<MaskLabels> labels_;
};

}  // namespace

std::unique_ptr<Task> mask_task(const TaskSettings& settings) {
  return std::make_unique<MaskTask>(settings);
}

}  // namespace nngauge
