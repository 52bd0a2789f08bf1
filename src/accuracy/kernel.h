// The inner loop of the metrics, on the widest vector instructions that this CPU has.
#pragma once

#include <cstddef>

namespace nngauge {

// An error is output minus reference.
struct Sums {
  double reference_squares = 0;
  double output_squares = 0;
  double products = 0;
  double error_squares = 0;
  double errors = 0;
  double abs_errors = 0;
  double max_abs_error = 0;
  double max_abs_reference = 0;
};
void add(Sums& total, const Sums& part);

// Running sums, one of each for every element of a block; both null where they are not wanted.
struct ColumnSums {
  double* reference_squares = nullptr;
  double* error_squares = nullptr;
};

// All arithmetic is in double.
Sums sum_block(const float* reference, const float* output, std::size_t count, ColumnSums columns);
Sums sum_block(const double* reference, const double* output, std::size_t count,
               ColumnSums columns);

}  // namespace nngauge
