#include "accuracy/comparison.h"

#include <algorithm>

#include "accuracy/align.h"
#include "accuracy/scan.h"
#include "base/error.h"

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

Pairing pair_with(const TensorSet& reference, const TensorSet& candidate, const NameMap& map) {
  return failing_within(candidate.label, [&] {
    return pair_tensors(infos_of(candidate.tensors), infos_of(reference.tensors), map, "output");
  });
}

}  // namespace

Comparison compare(const std::vector<TensorSet>& sets, const Judging& judging) {
  const TensorSet& reference = sets.at(0);
  Comparison comparison{{reference.label}};
  std::vector<std::vector<Counterpart>> by_tensor;
  by_tensor.reserve(reference.tensors.size());
  for (const Tensor& tensor : reference.tensors) by_tensor.push_back({{&tensor}});

  for (const TensorSet& candidate : std::span(sets).subspan(1)) {
    const std::vector<TensorPair> pairs = pair_with(reference, candidate, judging.map).pairs;
    Judging own = judging;
    own.row = loosest({judging.row, reference.row, candidate.row});
    Accuracy accuracy = judge(reference.tensors, candidate.tensors, own);
    for (auto& sides : by_tensor) sides.emplace_back();
    // An Accuracy starts with the paired outputs, in the order of their pairs.
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      by_tensor[pairs[i].reference].back() = {&candidate.tensors[pairs[i].own],
                                              accuracy.outputs[i].cosine};
    }
    accuracy.label = candidate.label;
    comparison.labels.push_back(candidate.label);
    comparison.comparisons.push_back(std::move(accuracy));
  }
  for (const auto& sides : by_tensor) comparison.cosine_matrices.push_back(matrix_of(sides));
  return comparison;
}

}  // namespace nngauge
