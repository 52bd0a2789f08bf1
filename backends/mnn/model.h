// What a .mnn file declares. MNN's API tells none of it before a session exists.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "int8_ends.h"
#include "nngauge/values.hpp"

namespace mnn_backend {

constexpr std::size_t kMaxRank = 9;

enum class Order : std::uint8_t { kNchw = 0, kNhwc = 1, kPacked = 2 };

struct Model {
  std::vector<nng::TensorInfo> inputs;
  std::vector<Order> input_orders;
  std::vector<std::string> outputs;
  std::map<int, std::int64_t> operator_counts;                   // By OpType.
  std::map<std::string, std::vector<std::string>> tensor_names;  // Of each operator's outputs.
  nng::Weights weights;
  std::set<std::string> unused_inputs;  // No operator reads them, and they are no outputs.
  bool needs_module = false;            // It has subgraphs, or sizes that depend on values.
  bool expands_weights = false;  // A convolution has integer weights, and computes on floats.
  Int8Ends int8_ends;
  std::optional<std::string> weight_file;
  std::optional<std::string> obstacle;  // Why a sound model cannot run here.
};

// MNN gives every tensor an order of axes, which says little below four of them.
nng_layout layout_of(std::size_t rank, bool channels_last);

// `bytes` is the content of the file at `path`. Throws where it is damaged or weights are missing.
Model read_model(const void* bytes, std::size_t size, const std::string& path);

}  // namespace mnn_backend
