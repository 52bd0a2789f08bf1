// The inner tensors of one inference.
#pragma once

#include "result/operator_kind.h"
#include "tensor/tensor.h"

namespace nngauge {

// What matters about an operator when blame is shared out.
enum class Role : std::uint8_t { other, weighted, activation, softmax };

struct TracedTensor {
  std::string operator_name;
  std::string operator_type;
  Tensor tensor;
  OperatorKind kind = OperatorKind::other;
  // These three are known of a reference only.
  Role role = Role::other;
  std::vector<std::size_t> sources;  // The earlier tensors that its operator reads.
  bool is_output = false;
};

// In an order in which they can be computed.
using Trace = std::vector<TracedTensor>;

// For each tensor, those that have it as a source.
std::vector<std::vector<std::size_t>> readers_of(const Trace& trace);

// The tensors that are `wanted` and are reached from `from` along `edges` through no such tensor.
template <class Wanted>
std::vector<std::size_t> nearest(std::size_t from,
                                 const std::vector<std::vector<std::size_t>>& edges,
                                 const Wanted& wanted) {
  std::vector<std::size_t> found;
  std::vector<bool> seen(edges.size());
  for (std::vector<std::size_t> open = edges[from]; !open.empty();) {
    const std::size_t next = open.back();
    open.pop_back();
    if (seen[next]) continue;
    seen[next] = true;
    if (wanted(next)) {
      found.push_back(next);
    } else {
      open.insert(open.end(), edges[next].begin(), edges[next].end());
    }
  }
  return found;
}

}  // namespace nngauge
