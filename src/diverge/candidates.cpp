#include "diverge/candidates.h"

#include <algorithm>
#include <cmath>

#include "accuracy/scan.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t few = 128;
constexpr std::ptrdiff_t reach = 20;  // To either side.

// No order of axes changes it.
double norm_of(const Tensor& tensor) {
  const Scan scanned = scan(tensor, tensor);
  const double norm = std::sqrt(scanned.sums.reference_squares) * scanned.unit;
  return std::isfinite(norm) ? norm : 0;
}

template <class T>
std::span<const T> around(const std::vector<T>& sorted, const T& value) {
  const auto at = std::lower_bound(sorted.begin(), sorted.end(), value) - sorted.begin();
  return {sorted.data() + std::max<std::ptrdiff_t>(at - reach, 0),
          sorted.data() + std::min(at + reach, std::ssize(sorted))};
}

}  // namespace

Candidates::Candidates(const Trace& reference) {
  for (std::size_t i = 0; i < reference.size(); ++i)
    by_count_[value_count(reference[i].tensor)].in_order.push_back(i);
  for (auto& [count, group] : by_count_) {
    if (group.in_order.size() <= few) continue;
    for (const std::size_t i : group.in_order)
      group.by_norm.emplace_back(norm_of(reference[i].tensor), i);
    std::sort(group.by_norm.begin(), group.by_norm.end());
  }
}

const Candidates::Indexes& Candidates::all(const Tensor& own) const {
  static const Indexes none;
  const auto group = by_count_.find(value_count(own));
  return group != by_count_.end() ? group->second.in_order : none;
}

Candidates::Indexes Candidates::likely(const Tensor& own,
                                       std::initializer_list<std::size_t> places) const {
  if (all(own).size() <= few) return all(own);
  const Group& group = by_count_.at(value_count(own));
  Indexes found;
  for (const auto& [norm, i] : around(group.by_norm, {norm_of(own), *places.begin()}))
    found.push_back(i);
  for (const std::size_t place : places) {
    const auto near = around(group.in_order, place);
    found.insert(found.end(), near.begin(), near.end());
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace nngauge
