// Compares tensor files or folders of them.
#pragma once

#include "accuracy/comparison.h"
#include "result/result.h"

namespace nngauge {

// What raw and text files cannot say about themselves. The other side's holds where this is empty.
struct TensorHint {
  std::optional<DType> dtype;
  std::optional<Shape> shape;
};

// The first path is the reference.
Result compare_files(const std::vector<std::string>& paths, const TensorHint& hint,
                     const Judging& judging);

}  // namespace nngauge
