// Outputs that hold one score for each class, in one row or in many.
#pragma once

#include <span>

#include "accuracy/align.h"
#include "accuracy/parts.h"

namespace nngauge {

using Row = std::span<const double>;

// Of equal scores the first wins.
std::size_t top_of(Row row);
// The place of class `index` among the scores, from 1.
std::size_t rank_of(Row row, std::size_t index);
// They are not negative, and sum to 1 as far as 8 bits can.
bool are_probabilities(Row row);
// The scores themselves if they are probabilities, and else their softmax.
std::vector<double> probabilities_of(Row row);
// Of the scores that are not masked out.
double deviation_of(Row row);

// Empty unless the pair is one row that looks like a classifier's. Neither side may hold NaN.
std::optional<TopClass> top_class(const Aligned& pair);

// The rows whose top class changes, where the reference is far from a tie.
struct TopChanges {
  std::size_t rows = 0;
  std::size_t changed = 0;
  std::size_t first_row = 0;
  std::size_t reference = 0;  // The top classes of that row.
  std::size_t output = 0;
  bool are_classes = false;  // Else it is not known what the values are.
};

// Empty if there is none, and for what is plainly a waveform or an embedding.
std::optional<TopChanges> top_changes(const Aligned& pair, const std::optional<Axis>& channels,
                                      const Parts& parts);

}  // namespace nngauge
