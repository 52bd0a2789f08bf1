#include "accuracy/scores.h"

#include <numeric>

#include "accuracy/values.h"
#include "base/text.h"

namespace nngauge {
namespace {

constexpr std::size_t max_classes = std::size_t{1} << 18;  // A large language model's vocabulary.

enum class Meaning : std::uint8_t { classes, unknown, other };

bool names_any(const std::string& name, std::initializer_list<const char*> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return name.find(word) != std::string::npos; });
}

bool is_smooth(Row row) {
  double step_squares = 0;
  for (std::size_t i = 1; i < row.size(); ++i) step_squares += std::pow(row[i] - row[i - 1], 2);
  return row.size() >= 32 &&
         step_squares < 0.3 * std::pow(deviation_of(row), 2) * static_cast<double>(row.size());
}

Meaning meaning_of(const std::string& tensor_name, Row row) {
  if (are_probabilities(row)) return Meaning::classes;
  const std::string name = lower_case(tensor_name);
  if (names_any(name, {"logit", "prob", "score", "class"})) return Meaning::classes;
  const double squares = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
  if (names_any(name, {"embed", "feat", "hidden", "state", "wav", "audio"}) || is_smooth(row) ||
      (row.size() >= 16 && std::abs(squares - 1) < 0.01)) {
    return Meaning::other;
  }
  // The widths of embeddings are multiples of 32, and a clip of sound is long.
  const bool may_be_other = row.size() % 32 == 0 || row.size() > 1500;
  return may_be_other ? Meaning::unknown : Meaning::classes;
}

// `least` is the margin below which this tensor's scores are tied in any case.
bool is_far_from_tie(Row row, std::size_t top, std::size_t other, double least) {
  const double margin = row[top] - row[other];
  if (are_probabilities(row)) return margin > std::min(0.1, row[top] / 2);
  if (margin <= least) return false;
  if (row.size() >= 16 && margin > deviation_of(row) / 2) return true;
  const std::vector<double> shares = probabilities_of(row);
  return shares[top] - shares[other] > 0.1;
}

}  // namespace

std::size_t top_of(Row row) { return std::max_element(row.begin(), row.end()) - row.begin(); }

std::size_t rank_of(Row row, std::size_t index) {
  std::size_t rank = 1;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] > row[index] || (row[i] == row[index] && i < index)) ++rank;
  }
  return rank;
}

bool are_probabilities(Row row) {
  return std::all_of(row.begin(), row.end(), [](double value) { return value >= 0; }) &&
         std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) < 0.05;
}

std::vector<double> probabilities_of(Row row) {
  std::vector<double> shares(row.begin(), row.end());
  if (!are_probabilities(row)) {
    const double largest = row[top_of(row)];
    for (double& share : shares) share = share == largest ? 1 : std::exp(share - largest);
  }
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= sum;
  return shares;
}

double deviation_of(Row row) {
  constexpr double masked_from = 1000;  // Below the top score.
  const double top = row[top_of(row)];
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const double value : row) {
    const double below = top - value;
    if (!std::isfinite(below) || below >= masked_from) continue;
    ++count;
    sum += below;
    squares += below * below;
  }
  return count > 0 ? std::sqrt(std::max(0.0, squares - sum * sum / count) / count) : 0;
}

std::optional<TopClass> top_class(const Aligned& pair) {
  const Shape& shape = pair.reference.info.shape;
  const std::size_t classes = value_count(pair.reference);
  const bool one_row = std::count(shape.begin(), shape.end(), 1) + 1 == std::ssize(shape);
  if (!one_row || classes < 2 || classes > max_classes) return std::nullopt;
  const std::vector<double> reference = all_values(pair.reference);
  if (meaning_of(pair.reference.info.name, reference) != Meaning::classes) return std::nullopt;
  const std::vector<double> output = all_values(pair.output);
  const std::size_t top = top_of(reference);
  return TopClass{classes, top, top_of(output), rank_of(output, top)};
}

std::optional<TopChanges> top_changes(const Aligned& pair, const std::optional<Axis>& channels,
                                      const Parts& parts) {
  const Shape& shape = pair.reference.info.shape;
  const bool is_map = shape.size() >= 4 && channels;
  const Axis axis = is_map ? *channels : last_axis(shape);
  if (axis.size < 2 || axis.size > max_classes) return std::nullopt;
  // Values that are never negative are more often pixels or coordinates than logits.
  const double least = (parts.has_negatives ? 0.1 : 0.5) * parts.deviation;
  TopChanges changes;
  for_each_row(pair, axis, [&](Row reference, Row output) {
    const std::size_t row = changes.rows++;
    const std::size_t top = top_of(reference);
    const std::size_t other = top_of(output);
    if (top == other || !is_far_from_tie(reference, top, other, least)) return;
    const Meaning meaning = meaning_of(pair.reference.info.name, reference);
    if (meaning == Meaning::other || changes.changed++ > 0) return;
    // Many short rows are as likely a detector's coordinates.
    const bool may_be_boxes = !is_map && axis.size <= 8 && !are_probabilities(reference) &&
                              value_count(pair.reference) >= 1000 * axis.size;
    changes = {changes.rows, 1, row, top, other, meaning == Meaning::classes && !may_be_boxes};
  });
  return changes.changed > 0 ? std::optional(changes) : std::nullopt;
}

}  // namespace nngauge
