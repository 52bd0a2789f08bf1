#include "accuracy/comparison.h"

#include <algorithm>

#include "accuracy/align.h"
#include "accuracy/scan.h"
#include "accuracy/values.h"

namespace nngauge {
namespace {

// One set's form of a tensor, if it has one.
struct Counterpart {
  const Tensor* tensor = nullptr;
  std::optional<double> cosine;  // With the reference.
};

// Through the reference, so that both are read as they were for their verdicts.
std::optional<double> cosine_between(const Tensor& reference, const Tensor* a, const Tensor* b) {
  if (a == nullptr || b == nullptr) return std::nullopt;
  for (const Tensor* tensor : {&reference, a, b}) {
    if (tensor->info.dtype == DType::unsupported) return std::nullopt;
  }
  const auto first = align(reference, *a);
  const auto second = align(reference, *b);
  const auto pair = first && second ? align(first->output, second->output) : std::nullopt;
  return pair ? cosine_of(scan(pair->reference, pair->output)) : std::nullopt;
}

// The first of `sides` is the reference itself.
CosineMatrix matrix_of(const std::vector<Counterpart>& sides) {
  const Tensor& reference = *sides[0].tensor;
  CosineMatrix matrix{reference.info.name};
  matrix.cosine.assign(sides.size(), std::vector<std::optional<double>>(sides.size()));
  for (std::size_t i = 0; i < sides.size(); ++i) {
    auto& row = matrix.cosine[i];
    for (std::size_t j = i + 1; j < sides.size(); ++j) {
      row[j] =
          i == 0 ? sides[j].cosine : cosine_between(reference, sides[i].tensor, sides[j].tensor);
      matrix.cosine[j][i] = row[j];
    }
    // A cosine with any other shows that the tensor is not zero, and saves a pass over it.
    const bool known = std::any_of(row.begin(), row.end(), [](auto c) { return c.has_value(); });
    row[i] = known ? 1 : cosine_between(reference, sides[i].tensor, sides[i].tensor);
  }
  return matrix;
}

}  // namespace

std::vector<CosineMatrix> cosine_matrices(const std::vector<std::vector<Tensor>>& sets,
                                          const std::vector<Accuracy>& judged) {
  std::vector<CosineMatrix> matrices;
  for (const Tensor& reference : sets.at(0)) {
    std::vector<Counterpart> sides{{&reference}};
    for (std::size_t i = 0; i < judged.size(); ++i) {
      Counterpart& side = sides.emplace_back();
      for (const OutputAccuracy& output : judged[i].outputs) {
        if (output.reference == reference.info.name)
          side = {named(sets.at(i + 1), output.name), output.cosine};
      }
    }
    matrices.push_back(matrix_of(sides));
  }
  return matrices;
}

}  // namespace nngauge
