// --task classes: one row of scores for each picture or token, or the classes themselves.
#include <algorithm>
#include <cmath>

#include "accuracy/scores.h"
#include "accuracy/values.h"
#include "base/error.h"
#include "tasks/labels/class_labels.h"
#include "tasks/task.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr std::size_t max_changes_kept = 4096;
constexpr std::size_t max_listed = 10;

struct Decision {
  std::int64_t reference = 0;
  std::int64_t output = 0;
  bool telling = true;  // False where the reference gives all classes one score.
  bool near_tie = false;
  bool in_top5 = false;
  double kl_divergence = 0;
};

// Whether class `rival` is nearly the top one.
bool is_near_tie(Row scores, std::size_t rival) {
  const double top = scores[top_of(scores)];
  if (are_probabilities(scores)) return top <= scores[rival] * std::exp(tie_logits);
  // Scores of a small scale are not all tied.
  const double scale = scores.size() > 2 ? std::min(1.0, deviation_of(scores)) : 1;
  return top - scores[rival] <= tie_logits * scale;
}

Decision decide(Row reference, Row output) {
  const std::size_t top = top_of(reference);
  const std::size_t other = top_of(output);
  const auto is_flat = [](Row row) {
    return *std::min_element(row.begin(), row.end()) == row[top_of(row)];
  };
  Decision decision{static_cast<std::int64_t>(top), static_cast<std::int64_t>(other)};
  decision.telling = !is_flat(reference);
  decision.near_tie =
      top != other && is_near_tie(reference, other) && is_near_tie(output, top) && !is_flat(output);
  decision.in_top5 = rank_of(output, top) <= 5;
  const std::vector<double> p = probabilities_of(reference);
  const std::vector<double> q = probabilities_of(output);
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (p[i] > 0) decision.kl_divergence += p[i] * std::log(p[i] / std::max(q[i], 1e-30));
  }
  return decision;
}

// One score for each row is that of class 1, as a probability or else as a logit.
std::vector<Decision> decide_binary(const Aligned& pair) {
  const std::vector<double> values = all_values(pair.reference);
  const bool are_shares =
      std::all_of(values.begin(), values.end(), [](double v) { return v >= 0 && v <= 1; });
  std::vector<Decision> decisions;
  for_each_place(pair, [&](double reference, double output) {
    const auto row = [&](double v) { return std::array{are_shares ? 1 - v : 0, v}; };
    decisions.push_back(decide(row(reference), row(output)));
  });
  return decisions;
}

class ClassTally : public Tally {
 public:
  explicit ClassTally(const ClassLabels* labels) : labels_(labels) {}

  void add(const TaskSample& sample) override {
    const std::vector<Decision> decisions = decisions_in(sample.pairs[0]);
    Example example{sample.name};
    double clear = 0;
    double changed = 0;
    for (std::size_t row = 0; row < decisions.size(); ++row) {
      const Decision& decision = decisions[row];
      finds_ = finds_ || decision.telling;
      in_top5_ += decision.in_top5 ? 1 : 0;
      kl_divergence_ += decision.kl_divergence;
      if (decision.reference == decision.output) continue;
      ++changed;
      ++(decision.near_tie ? near_ties_ : clear);
      const ChangedRow change{sample.name, row, decision.reference, decision.output};
      if (!first_) first_ = change;
      if (example.rows.size() < max_listed) example.rows.push_back(change);
      const std::pair classes(decision.reference, decision.output);
      if (changes_.size() < max_changes_kept || changes_.contains(classes)) ++changes_[classes];
    }
    const auto rows = static_cast<double>(decisions.size());
    agreement.add({{0, {rows - changed, rows}}}, rows);
    if (labels_ != nullptr) add_truth(sample, decisions);
    rows_ += decisions.size();
    if (changed == 0) return;
    examples.offer((clear + changed / 1000) / rows, [&] {
      example.agreement = 1 - changed / rows;
      if (const auto picture = picture_of(sample.scene))
        example.jpeg_base64 = jpeg_base64(*picture);
      return example;
    });
  }

  TaskOutcome finish(TaskResult& result) override {
    if (!result.agreement) return {};
    const auto rows = static_cast<double>(rows_);
    result.top1 = result.agreement;
    if (classes_ > 5) result.top5 = in_top5_ / rows;
    if (classes_ > 0) result.kl_divergence = kl_divergence_ / rows;
    result.borderline = static_cast<std::size_t>(near_ties_);
    result.clear_agreement = (agreement.totals().at(0).hits + near_ties_) / rows;
    result.first_difference = first_;
    for (const auto& [classes, count] : changes_)
      result.changes.push_back({classes.first, classes.second, count});
    std::stable_sort(result.changes.begin(), result.changes.end(),
                     [](const ClassChange& a, const ClassChange& b) { return a.count > b.count; });
    result.changes.resize(std::min(result.changes.size(), max_listed));
    if (labels_ != nullptr) {
      labels_->check_all_used(rows_ + rows_left_out_);
      result.truth = Truth{{right_.reference / rows, right_.output / rows}, "accuracy"};
    }
    return {finds_};
  }

 private:
  std::vector<Decision> decisions_in(const Aligned& pair) {
    const TensorInfo& info = pair.reference.info;
    std::vector<Decision> decisions;
    // A classifier that is quantised, but saved without its scale, has scores of one byte each.
    const bool has_byte_scores = element_size(info.dtype) == 1 && info.dtype != DType::boolean &&
                                 value_count(pair.reference) > 1;
    if (!holds_real_values(info) && !has_byte_scores) {
      for_each_place(pair, [&](double reference, double output) {
        decisions.push_back({std::llround(reference), std::llround(output)});
      });
    } else if (long_axes(info.shape).empty() || (info.shape.size() == 2 && info.shape[1] == 1)) {
      classes_ = 2;
      decisions = decide_binary(pair);
    } else {
      const Axis axis = last_axis(info.shape);
      classes_ = axis.size;
      for_each_row(pair, axis, [&](Row reference, Row output) {
        decisions.push_back(decide(reference, output));
      });
    }
    return decisions;
  }

  void add_truth(const TaskSample& sample, const std::vector<Decision>& decisions) {
    const LeftOut left_out = sample.scene.left_out;
    rows_left_out_ = left_out.all * decisions.size();
    const auto truth = labels_->of(sample.name, rows_ + left_out.before * decisions.size(),
                                   decisions.size(), classes_);
    for (std::size_t row = 0; row < decisions.size(); ++row) {
      right_.reference += decisions[row].reference == truth[row] ? 1 : 0;
      right_.output += decisions[row].output == truth[row] ? 1 : 0;
    }
  }

  const ClassLabels* labels_;
  std::size_t classes_ = 0;  // 0 where the output holds the classes themselves.
  std::size_t rows_ = 0;
  std::size_t rows_left_out_ = 0;  // Those of unreadable samples.
  bool finds_ = false;
  double near_ties_ = 0;
  double in_top5_ = 0;
  double kl_divergence_ = 0;
  BothSides right_;
  std::optional<ChangedRow> first_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> changes_;
};

class ClassesTask : public Task {
 public:
  explicit ClassesTask(const TaskSettings& given) {
    if (given.labels) labels_.emplace(*given.labels);
  }

  [[nodiscard]] std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const override {
    // Beside the logits, a decoder gives its cache, which has four axes.
    const auto fits = [&](const TensorInfo& info) {
      return references.size() == 1 || settings.output || info.shape.size() <= 3 ||
             long_axes(info.shape).size() <= 1;
    };
    return {choose_one(references, settings, fits, "rows of scores")};
  }

  std::unique_ptr<Tally> start() override {
    return std::make_unique<ClassTally>(labels_ ? &*labels_ : nullptr);
  }

  [[nodiscard]] double usual_limit() const override { return 0.95; }

 private:
  std::optional<ClassLabels> labels_;
};

}  // namespace

std::unique_ptr<Task> classes_task(const TaskSettings& settings) {
  return std::make_unique<ClassesTask>(settings);
}

}  // namespace nngauge
