// Which of a reference's tensors are worth comparing with one of the model's. To compare each with
// each would take the square of a deep model's layers.
#pragma once

#include <map>

#include "diverge/trace.h"

namespace nngauge {

class Candidates {
 public:
  using Indexes = std::vector<std::size_t>;

  explicit Candidates(const Trace& reference);

  // Those with as many values, in order.
  [[nodiscard]] const Indexes& all(const Tensor& own) const;
  // All of those, if they are few. Else the nearest in norm, which finds a right tensor anywhere,
  // and the nearest to each of `places`, which finds a wrong one where it is expected.
  [[nodiscard]] Indexes likely(const Tensor& own, std::initializer_list<std::size_t> places) const;

 private:
  struct Group {
    Indexes in_order;
    std::vector<std::pair<double, std::size_t>> by_norm;
  };
  std::map<std::size_t, Group> by_count_;
};

}  // namespace nngauge
