// --task embedding: vectors along the last axis, of which only the directions count.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "accuracy/scores.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "tasks/task.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr double least_cosine = 0.9;
constexpr double least_overlap = 0.9;
// Neighbours are sought among the first vectors alone, so that time and memory stay bounded.
constexpr std::size_t max_vectors = 512;
constexpr std::size_t max_values = std::size_t{1} << 21;
constexpr std::size_t max_neighbours = 5;
// Two neighbours are tied if their cosines differ by less than this share of the cosines' spread.
constexpr double tie_share = 0.25;

using Vector = std::vector<float>;

double dot(Row a, Row b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Vector unit_vector(Row row) {
  const double length = std::sqrt(dot(row, row));
  Vector unit;
  for (const double value : row)
    unit.push_back(length > 0 ? static_cast<float>(value / length) : 0);
  return unit;
}

// The cosine of one vector with each other, and those others, the nearest first.
struct Neighbours {
  std::vector<double> cosines;
  std::vector<std::size_t> order;
};

Neighbours neighbours_of(const std::vector<Vector>& vectors, std::size_t own) {
  Neighbours found;
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    if (i == own) continue;
    found.order.push_back(found.cosines.size());
    found.cosines.push_back(
        std::inner_product(vectors[i].begin(), vectors[i].end(), vectors[own].begin(), 0.0));
  }
  std::stable_sort(found.order.begin(), found.order.end(), [&](std::size_t a, std::size_t b) {
    return found.cosines[a] > found.cosines[b];
  });
  return found;
}

class EmbeddingTally : public Tally {
 public:
  void add(const TaskSample& sample) override {
    const Aligned& pair = sample.pairs[0];
    Share cosines;
    double worst = 1;
    for_each_row(pair, last_axis(pair.reference.info.shape), [&](Row reference, Row output) {
      const double lengths = std::sqrt(dot(reference, reference)) * std::sqrt(dot(output, output));
      // A padded token is zeros, or as good as zeros, on both sides.
      if (dot(reference, reference) == 0 && dot(output, output) < 1e-12) return;
      const double cosine =
          lengths > 0 ? std::clamp(dot(reference, output) / lengths, -1.0, 1.0) : 0;
      cosines.hits += std::isnan(cosine) ? 0 : cosine;
      ++cosines.trials;
      worst = std::min(worst, cosine);
      finds_ = finds_ || deviation_of(reference) > 0;
      keep(reference, output);
    });
    agreement.add({{0, cosines}}, cosines.trials);
    worst_ = std::min(worst_, worst);
    if (worst > 1 - 1e-6) return;
    examples.offer(1 - worst, [&] {
      Example example{sample.name, cosines.hits / cosines.trials};
      if (const auto picture = picture_of(sample.scene))
        example.jpeg_base64 = jpeg_base64(*picture);
      return example;
    });
  }

  TaskOutcome finish(TaskResult& result) override {
    if (!result.agreement) return {};
    result.worst_cosine = worst_;
    TaskOutcome outcome{finds_};
    if (const auto overlaps = neighbour_overlaps()) {
      result.neighbour_overlap = overlaps->first;
      if (overlaps->second < least_overlap)
        outcome.outlier = {Code::neighbours_differ, {{"overlap", percent_text(overlaps->first)}}};
    }
    if (worst_ < least_cosine) outcome.outlier = {Code::vector_is_off, {{"cosine", worst_}}};
    return outcome;
  }

 private:
  void keep(Row reference, Row output) {
    if (references_.size() >= std::min(max_vectors, max_values / reference.size())) return;
    if (!references_.empty() && references_[0].size() != reference.size()) return;
    references_.push_back(unit_vector(reference));
    outputs_.push_back(unit_vector(output));
  }

  // The share of the reference's nearest neighbours that the output has too; and that with ties
  // forgiven.
  [[nodiscard]] std::optional<std::pair<double, double>> neighbour_overlaps() const {
    if (references_.size() < 3) return std::nullopt;
    const std::size_t wanted = std::min(max_neighbours, (references_.size() - 1) / 2);
    double shared = 0;
    double forgiven = 0;
    for (std::size_t own = 0; own < references_.size(); ++own) {
      const Neighbours right = neighbours_of(references_, own);
      const Neighbours got = neighbours_of(outputs_, own);
      const auto nearest = std::span(right.order).first(wanted);
      const double tie = std::max(tie_share * deviation_of(right.cosines), 1e-6);
      for (const std::size_t neighbour : std::span(got.order).first(wanted)) {
        shared += static_cast<double>(std::count(nearest.begin(), nearest.end(), neighbour));
        forgiven += right.cosines[neighbour] >= right.cosines[nearest.back()] - tie ? 1 : 0;
      }
    }
    const auto count = static_cast<double>(wanted * references_.size());
    return std::pair(shared / count, forgiven / count);
  }

  bool finds_ = false;
  double worst_ = 1;
  std::vector<Vector> references_;
  std::vector<Vector> outputs_;
};

class EmbeddingTask : public Task {
 public:
  [[nodiscard]] std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const override {
    const auto fits = [](const TensorInfo& info) { return !long_axes(info.shape).empty(); };
    return {choose_one(references, settings, fits, "vectors")};
  }
  std::unique_ptr<Tally> start() override { return std::make_unique<EmbeddingTally>(); }
  [[nodiscard]] double usual_limit() const override { return 0.997; }
};

}  // namespace

std::unique_ptr<Task> embedding_task(const TaskSettings&) {
  return std::make_unique<EmbeddingTask>();
}

}  // namespace nngauge
