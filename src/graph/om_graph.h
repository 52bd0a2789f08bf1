// The ModelDef message of an offline model: its graphs, operators and attributes.
#pragma once

#include "graph/om.h"
#include "graph/protobuf.h"

namespace nngauge::om {

struct Operator {
  std::string_view name;
  std::string_view type;
  ProtoMessage fields;
};

struct Graph {
  std::string_view name;
  std::vector<Operator> operators;
};

struct Constants {
  std::int64_t inline_bytes = 0;  // Kept in the graph rather than in the weights partition.
  std::int64_t total_bytes = 0;
  Storage precision = Storage::fp32;
};

// An attribute that is absent reads as 0 or as empty.
class ModelDef {
 public:
  explicit ModelDef(std::string_view bytes);

  [[nodiscard]] std::string_view name() const;
  // The main one first.
  [[nodiscard]] std::vector<Graph> graphs() const;
  // What a GraphOp was compiled from.
  [[nodiscard]] Graph subgraph(const Operator& op) const;

  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] std::vector<std::string_view> texts(std::string_view key) const;
  [[nodiscard]] std::string_view text(const Operator& op, std::string_view key) const;
  [[nodiscard]] std::int64_t integer(const Operator& op, std::string_view key) const;

  [[nodiscard]] std::vector<TensorInfo> inputs(const Graph& graph) const;
  void add_constants(const Graph& graph, Constants& constants) const;

 private:
  [[nodiscard]] ProtoMessage attribute(const ProtoMessage& owner, std::uint32_t field,
                                       std::string_view key) const;

  ProtoMessage model_;
  // Recent Ascend models store indexes into these in place of attributes' keys and texts.
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> texts_;
};

std::vector<TensorInfo> outputs_of(const Graph& graph, OmFamily family);

// False for inputs, outputs and constants.
bool computes(const Operator& op);

// A size from the file, added without overflow; Damage if it is negative or absurd.
void add_size(std::int64_t& sum, std::int64_t bytes);

}  // namespace nngauge::om
