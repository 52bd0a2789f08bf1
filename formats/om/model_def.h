// The ModelDef message in an offline model's model partition: its graphs, operators and attributes.
#pragma once

#include "formats/protobuf.h"

namespace formats::om {

struct Operator {
  std::string_view name;
  std::string_view type;
  ProtoMessage fields;

  // False for inputs, outputs and constants.
  [[nodiscard]] bool computes() const;
  // A GraphOp stands for a part of a mobile model that was compiled for one processor.
  [[nodiscard]] bool is_compiled_part() const { return type == "GraphOp"; }
};

struct Graph {
  std::string_view name;
  std::vector<Operator> operators;
};

// A shape that holds only this says that even the number of axes is unknown.
inline constexpr std::int64_t unknown_rank = -2;

struct TensorDesc {
  std::string_view name;
  std::int64_t type = 0;            // The format's own number for the element type.
  std::vector<std::int64_t> shape;  // A negative size is dynamic.
  std::string_view layout;
};

inline constexpr std::int64_t float16_type = 2;

struct Constant {
  std::int64_t type = 0;
  std::int64_t size = 0;   // In bytes, as the file states it; it may be absurd.
  bool is_inline = false;  // Its values are in the graph, and not in the weights partition.

  // Scales, limits and the like are smaller, and say nothing about the weights' precision.
  [[nodiscard]] bool may_be_weights() const { return size >= 64; }
};

// An attribute that is absent reads as 0 or as empty.
class ModelDef {
 public:
  explicit ModelDef(std::string_view bytes);

  [[nodiscard]] std::string_view name() const;
  // The main graph comes first.
  [[nodiscard]] std::vector<Graph> graphs() const;

  // The attributes of the model, and those of an operator.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] std::vector<std::string_view> texts(std::string_view key) const;
  [[nodiscard]] std::string_view text(const Operator& op, std::string_view key) const;
  [[nodiscard]] std::int64_t integer(const Operator& op, std::string_view key) const;

  // The graph that a compiled part was made from, and its engine, such as "NPUCL".
  [[nodiscard]] Graph subgraph(const Operator& part) const;
  [[nodiscard]] std::string_view engine(const Operator& part) const {
    return text(part, "cl_name");
  }

  // In the order in which an app passes them.
  [[nodiscard]] std::vector<TensorDesc> inputs(const Graph& graph) const;
  [[nodiscard]] std::vector<Constant> constants(const Graph& graph) const;

 private:
  [[nodiscard]] ProtoMessage attribute(const ProtoMessage& owner, std::uint32_t field,
                                       std::string_view key) const;

  ProtoMessage model_;
  // Recent Ascend models store indexes into these in place of attributes' keys and texts.
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> texts_;
};

std::vector<TensorDesc> outputs_of(const Graph& graph, bool for_ascend);

// Where a mobile model's engine runs: "npu", "cpu", "gpu" or "unknown".
std::string_view processor_of(std::string_view engine);

}  // namespace formats::om
