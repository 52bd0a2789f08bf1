#include "accuracy/kernel.h"

#include <algorithm>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/kernel.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): see above.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nngauge::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t prefetch_ahead = 2048;

template <class D>
HWY_INLINE hn::Vec<D> load(D d, const double* values) {
  return hn::LoadU(d, values);
}

template <class D>
HWY_INLINE hn::Vec<D> load(D d, const float* values) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, D>(), values));
}

// `end - first` is a multiple of the lanes of `d`.
template <class D, class T>
HWY_INLINE Sums sum_vectors(D d, const T* reference, const T* output, std::size_t first,
                            std::size_t end, ColumnSums columns) {
  auto reference_squares = hn::Zero(d);
  auto output_squares = hn::Zero(d);
  auto products = hn::Zero(d);
  auto error_squares = hn::Zero(d);
  auto errors = hn::Zero(d);
  auto abs_errors = hn::Zero(d);
  auto max_abs_error = hn::Zero(d);
  auto max_abs_reference = hn::Zero(d);
  for (std::size_t i = first; i < end; i += hn::Lanes(d)) {
    // The processor's own prefetching stops at the end of each page of a mapped file.
    __builtin_prefetch(reference + i + prefetch_ahead);
    __builtin_prefetch(output + i + prefetch_ahead);
    const auto r = load(d, reference + i);
    const auto o = load(d, output + i);
    const auto error = hn::Sub(o, r);
    reference_squares = hn::MulAdd(r, r, reference_squares);
    output_squares = hn::MulAdd(o, o, output_squares);
    products = hn::MulAdd(r, o, products);
    error_squares = hn::MulAdd(error, error, error_squares);
    errors = hn::Add(errors, error);
    abs_errors = hn::Add(abs_errors, hn::Abs(error));
    max_abs_error = hn::Max(max_abs_error, hn::Abs(error));
    max_abs_reference = hn::Max(max_abs_reference, hn::Abs(r));
    if (columns.reference_squares != nullptr) {
      double* const of_reference = columns.reference_squares + i;
      double* const of_error = columns.error_squares + i;
      hn::StoreU(hn::MulAdd(r, r, hn::LoadU(d, of_reference)), d, of_reference);
      hn::StoreU(hn::MulAdd(error, error, hn::LoadU(d, of_error)), d, of_error);
    }
  }
  return {hn::GetLane(hn::SumOfLanes(d, reference_squares)),
          hn::GetLane(hn::SumOfLanes(d, output_squares)),
          hn::GetLane(hn::SumOfLanes(d, products)),
          hn::GetLane(hn::SumOfLanes(d, error_squares)),
          hn::GetLane(hn::SumOfLanes(d, errors)),
          hn::GetLane(hn::SumOfLanes(d, abs_errors)),
          hn::GetLane(hn::MaxOfLanes(d, max_abs_error)),
          hn::GetLane(hn::MaxOfLanes(d, max_abs_reference))};
}

template <class T>
HWY_INLINE Sums sum_all(const T* reference, const T* output, std::size_t count,
                        ColumnSums columns) {
  const hn::ScalableTag<double> wide;
  const std::size_t whole = count - count % hn::Lanes(wide);
  Sums sums = sum_vectors(wide, reference, output, 0, whole, columns);
  add(sums, sum_vectors(hn::CappedTag<double, 1>(), reference, output, whole, count, columns));
  return sums;
}

Sums sum_floats(const float* reference, const float* output, std::size_t count,
                ColumnSums columns) {
  return sum_all(reference, output, count, columns);
}

Sums sum_doubles(const double* reference, const double* output, std::size_t count,
                 ColumnSums columns) {
  return sum_all(reference, output, count, columns);
}

}  // namespace
}  // namespace nngauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nngauge {

HWY_EXPORT(sum_floats);
HWY_EXPORT(sum_doubles);

void add(Sums& total, const Sums& part) {
  total.reference_squares += part.reference_squares;
  total.output_squares += part.output_squares;
  total.products += part.products;
  total.error_squares += part.error_squares;
  total.errors += part.errors;
  total.abs_errors += part.abs_errors;
  total.max_abs_error = std::max(total.max_abs_error, part.max_abs_error);
  total.max_abs_reference = std::max(total.max_abs_reference, part.max_abs_reference);
}

Sums sum_block(const float* reference, const float* output, std::size_t count, ColumnSums columns) {
  return HWY_DYNAMIC_DISPATCH(sum_floats)(reference, output, count, columns);
}

Sums sum_block(const double* reference, const double* output, std::size_t count,
               ColumnSums columns) {
  return HWY_DYNAMIC_DISPATCH(sum_doubles)(reference, output, count, columns);
}

}  // namespace nngauge
#endif
