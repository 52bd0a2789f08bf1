#include "accuracy/row_order.h"

#include <limits>
#include <numeric>

#include "accuracy/values.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

// Matching takes the square of this.
constexpr std::size_t max_rows = 2000;
constexpr std::size_t max_columns = 64;
constexpr std::size_t max_unsorted_columns = 8;

using Column = std::vector<double>;
using Table = std::vector<Column>;

// The first axis that is longer than 1, if at most one other follows.
std::size_t row_count(const Shape& shape) {
  const Shape sizes = long_axes(shape);
  return sizes.empty() || sizes.size() > 2 ? 0 : static_cast<std::size_t>(sizes[0]);
}

void add_columns(Table& table, const Tensor& tensor, std::size_t rows) {
  const std::vector<double> values = all_values(tensor);
  const std::size_t width = values.size() / rows;
  for (std::size_t i = 0; i < width; ++i) {
    Column& column = table.emplace_back(rows);
    for (std::size_t row = 0; row < rows; ++row) column[row] = values[row * width + i];
  }
}

bool holds_scores(const Column& column) {
  return std::all_of(column.begin(), column.end(), [](double v) { return v >= 0 && v <= 1; }) &&
         std::any_of(column.begin(), column.end(), [](double v) { return v > 0; });
}

// Four neighbouring columns are corners, and another holds scores; or the rows are sorted by score.
bool are_detections(const Table& table) {
  const auto is_before = [&](std::size_t a, std::size_t b) {
    return std::equal(table[a].begin(), table[a].end(), table[b].begin(), std::less_equal());
  };
  for (std::size_t score = 0; score < table.size(); ++score) {
    const Column& scores = table[score];
    if (!holds_scores(scores)) continue;
    if (scores.size() >= 8 && scores.front() > scores.back() &&
        std::is_sorted(scores.rbegin(), scores.rend())) {
      return true;
    }
    for (std::size_t x = 0; x + 3 < table.size() && table.size() <= max_unsorted_columns; ++x) {
      if ((score < x || score > x + 3) && is_before(x, x + 2) && is_before(x + 1, x + 3))
        return true;
    }
  }
  return false;
}

// For each row of the reference, the nearest of the output's that is still free.
std::vector<std::size_t> match_rows(const Table& reference, const Table& output) {
  const std::size_t rows = reference[0].size();
  std::vector<double> weights;
  for (const Column& column : reference) {
    const auto [least, most] = std::minmax_element(column.begin(), column.end());
    weights.push_back(1 / std::max({-*least, *most, 1e-6}));
  }
  std::vector<std::size_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t row = 0; row < rows; ++row) {
    std::pair nearest(std::numeric_limits<double>::infinity(), row);
    for (std::size_t free = row; free < rows; ++free) {
      double distance = 0;
      for (std::size_t i = 0; i < reference.size(); ++i)
        distance += weights[i] * std::abs(output[i][order[free]] - reference[i][row]);
      if (distance < nearest.first) nearest = {distance, free};
    }
    std::swap(order[row], order[nearest.second]);
  }
  return order;
}

Tensor with_rows(const Tensor& tensor, const std::vector<std::size_t>& order) {
  const std::size_t width = tensor.data.size() / order.size();
  std::vector<std::byte> bytes;
  for (const std::size_t row : order) {
    const auto values = tensor.data.span().subspan(row * width, width);
    bytes.insert(bytes.end(), values.begin(), values.end());
  }
  return {tensor.info, Bytes::own(std::move(bytes))};
}

}  // namespace

std::optional<std::vector<Tensor>> in_reference_order(const std::vector<Aligned>& pairs) {
  const auto rows_of = [](const Aligned& pair) {
    const std::size_t rows = row_count(pair.reference.info.shape);
    return rows <= max_rows && value_count(pair.reference) <= rows * max_columns ? rows : 0;
  };
  const auto first = std::find_if(pairs.begin(), pairs.end(), rows_of);
  if (first == pairs.end()) return std::nullopt;
  const std::size_t rows = rows_of(*first);
  Table reference;
  Table output;
  for (const Aligned& pair : pairs) {
    if (rows_of(pair) != rows) continue;
    add_columns(reference, pair.reference, rows);
    add_columns(output, pair.output, rows);
  }
  if (reference.size() < 5 || !are_detections(reference)) return std::nullopt;
  const std::vector<std::size_t> order = match_rows(reference, output);
  if (std::is_sorted(order.begin(), order.end())) return std::nullopt;
  std::vector<Tensor> moved;
  moved.reserve(pairs.size());
  for (const Aligned& pair : pairs)
    moved.push_back(rows_of(pair) == rows ? with_rows(pair.output, order) : pair.output);
  return moved;
}

}  // namespace nngauge
