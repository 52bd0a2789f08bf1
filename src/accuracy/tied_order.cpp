#include "accuracy/tied_order.h"

#include <cstring>
#include <limits>
#include <numeric>

#include "accuracy/values.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr std::size_t max_values = std::size_t{1} << 22;
constexpr std::size_t max_score_columns = 128;  // Of the table that holds the scores.
constexpr std::size_t max_comparisons = std::size_t{1} << 27;

using Values = std::vector<double>;
using Order = std::vector<std::size_t>;

// Lists of entries, one after the other, and one score for each entry.
struct Ranking {
  Shape lists;  // The sizes up to the sorted axis, which is the last of them.
  Values scores;
  double rounding = 0;  // The output's largest error in a score.

  [[nodiscard]] std::size_t length() const { return static_cast<std::size_t>(lists.back()); }
};

bool belongs_to(const Shape& lists, const Aligned& pair) {
  const Shape sizes = long_axes(pair.reference.info.shape);
  return sizes.size() >= lists.size() && std::equal(lists.begin(), lists.end(), sizes.begin());
}

Values column_of(const Values& values, std::size_t column, std::size_t width) {
  Values picked;
  for (std::size_t i = column; i < values.size(); i += width) picked.push_back(values[i]);
  return picked;
}

// A constant, a mask and a grid's coordinates are sorted too, but rank nothing. So rising values
// count only beside indices, as distances have them.
bool are_ranked(const Values& scores, std::size_t length, bool has_indices) {
  bool rises = false;
  bool falls = false;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (std::isnan(scores[i])) return false;
    if (i % length == 0) continue;
    rises = rises || scores[i] > scores[i - 1];
    falls = falls || scores[i] < scores[i - 1];
  }
  const auto all = [&](auto holds) { return std::all_of(scores.begin(), scores.end(), holds); };
  if (rises == falls || all([](double score) { return score == 0 || score == 1; })) return false;
  return has_indices || (falls && !all([](double score) { return score == std::round(score); }));
}

// Along the last axis, or down a column of the last two.
std::optional<Ranking> find_ranking(const Aligned& pair, const std::vector<Aligned>& pairs) {
  if (!is_float(pair.reference.info.dtype) && !pair.reference.info.quantisation)
    return std::nullopt;
  const Values values = all_values(pair.reference);
  Shape lists = long_axes(pair.reference.info.shape);
  for (int tries = 0; tries < 2 && !lists.empty(); ++tries, lists.pop_back()) {
    const std::size_t width = values.size() / element_count(lists);
    const bool has_indices = std::any_of(pairs.begin(), pairs.end(), [&](const Aligned& other) {
      const DType type = other.reference.info.dtype;
      return (type == DType::int32 || type == DType::int64) &&
             long_axes(other.reference.info.shape) == lists;
    });
    for (std::size_t column = 0; column < width && width <= max_score_columns; ++column) {
      Ranking ranking{lists, column_of(values, column, width)};
      if (!are_ranked(ranking.scores, ranking.length(), has_indices)) continue;
      const Values own = column_of(all_values(pair.output), column, width);
      for (std::size_t i = 0; i < own.size(); ++i)
        ranking.rounding = std::fmax(ranking.rounding, std::abs(own[i] - ranking.scores[i]));
      return ranking;
    }
  }
  return std::nullopt;
}

// What the pairs hold for each entry.
class Entries {
 public:
  Entries(const Ranking& ranking, const std::vector<Aligned>& pairs) {
    for (const Aligned& pair : pairs) {
      if (!belongs_to(ranking.lists, pair)) continue;
      Part& part = parts_.emplace_back(Part{all_values(pair.reference), all_values(pair.output)});
      part.width = part.reference.size() / ranking.scores.size();
      width_ += part.width;
    }
  }

  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] double distance(std::size_t reference, std::size_t output) const {
    double sum = 0;
    for (const Part& part : parts_) {
      for (std::size_t i = 0; i < part.width; ++i) {
        const double a = part.reference[reference * part.width + i];
        const double b = part.output[output * part.width + i];
        if (a != b) sum += std::abs(a - b) / (std::abs(a) + std::abs(b));
      }
    }
    return sum;
  }

 private:
  struct Part {
    Values reference;
    Values output;
    std::size_t width = 0;
  };
  std::vector<Part> parts_;
  std::size_t width_ = 0;
};

// For each of the reference's entries, the nearest of the output's that ties with it and is free.
std::optional<Order> match_ties(const Ranking& ranking, const Entries& entries) {
  const Values& scores = ranking.scores;
  const auto tie = [&](std::size_t a, std::size_t b) {
    return a / ranking.length() == b / ranking.length() &&
           (scores[a] == scores[b] || std::abs(scores[a] - scores[b]) <= 2 * ranking.rounding);
  };
  Order order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::size_t comparisons = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::pair nearest(std::numeric_limits<double>::infinity(), place);
    for (std::size_t free = place; free < order.size() && tie(place, free) && nearest.first > 0;
         ++free) {
      comparisons += entries.width();
      if (comparisons > max_comparisons) return std::nullopt;
      if (const double far = entries.distance(place, order[free]); far < nearest.first)
        nearest = {far, free};
    }
    std::swap(order[place], order[nearest.second]);
    // Near ties must not carry an entry further and further.
    if (!tie(place, order[place])) return std::nullopt;
  }
  return std::is_sorted(order.begin(), order.end()) ? std::nullopt : std::optional(order);
}

Tensor with_entries(const Tensor& tensor, const Order& order) {
  const std::size_t width = tensor.data.size() / order.size();
  std::vector<std::byte> bytes(tensor.data.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    std::memcpy(&bytes[i * width], tensor.data.data() + order[i] * width, width);
  return {tensor.info, Bytes::own(std::move(bytes))};
}

bool is_small(const Aligned& pair) {
  const std::size_t count = value_count(pair.reference);
  return count > 0 && count <= max_values;
}

}  // namespace

std::optional<std::vector<Tensor>> with_ties_in_reference_order(const std::vector<Aligned>& pairs) {
  std::vector<Aligned> small = pairs;
  std::erase_if(small, [](const Aligned& pair) { return !is_small(pair); });
  for (const Aligned& scored : small) {
    const auto ranking = find_ranking(scored, small);
    const auto order = ranking ? match_ties(*ranking, Entries(*ranking, small)) : std::nullopt;
    if (!order) continue;
    std::vector<Tensor> moved;
    moved.reserve(pairs.size());
    for (const Aligned& pair : pairs) {
      const bool moves = is_small(pair) && belongs_to(ranking->lists, pair);
      moved.push_back(moves ? with_entries(pair.output, *order) : pair.output);
    }
    return moved;
  }
  return std::nullopt;
}

}  // namespace nngauge
