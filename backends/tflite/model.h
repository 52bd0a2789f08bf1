// What a .tflite file declares. Every view and pointer here points into the file's bytes.
#pragma once

#include <span>
#include <string_view>

#include "formats/flatbuffer.h"
#include "nngauge/values.hpp"

namespace nng::tfl {

struct Tensor {
  const void* table;
  std::string_view name;
  std::int8_t type;                         // The schema's TensorType.
  std::span<const std::int32_t> shape;      // With 1 for each dynamic size.
  std::span<const std::int32_t> signature;  // With -1 for each dynamic size.
  std::span<const float> scales;
  formats::Int64List zero_points;
  std::int32_t scale_axis;
  bool stored;  // Its values are in the file.
  bool variable;
  std::span<const std::uint8_t> data;  // Of a stored one, unless it lies after the flatbuffer.
  const void* quantisation;            // Its table, or null.
};

struct OperatorCode {
  const void* table;
  int builtin;
  std::string_view custom_name;

  [[nodiscard]] std::string name() const;
};

struct Operator {
  const void* table;
  std::size_t code;
  std::span<const std::int32_t> inputs;  // -1 is an optional input that is left out.
  std::span<const std::int32_t> outputs;
};

// Every index in it is in range.
struct Subgraph {
  const void* table;
  std::vector<Tensor> tensors;
  std::span<const std::int32_t> inputs;
  std::span<const std::int32_t> outputs;
  std::vector<Operator> operators;  // In the order of execution.
  bool idle = false;                // It belongs to a signature that does not run.
};

struct Signature {
  using Names = std::vector<std::pair<std::int32_t, std::string_view>>;  // With their tensors.

  std::string_view key;
  std::size_t subgraph;
  Names inputs;
  Names outputs;
};

// What the user has chosen; see nng_host::choice.
struct Choices {
  std::string signature;  // Empty for that of the first subgraph.
  std::string names;      // "tensors" for the tensors' own, in place of the signature's.
};

struct Metadata {
  const void* table;
  std::string_view name;
};

struct Model {
  std::vector<OperatorCode> codes;
  std::vector<Subgraph> subgraphs;  // At least one.
  std::vector<Metadata> metadata;
  const void* buffers;
  std::vector<const std::uint64_t*> file_positions;  // Fields that count from the file's start.
  // Bytes that mark variables, intermediates and variants. With zeros there, the model has none.
  std::vector<std::span<const std::uint8_t>> state_marks;
  std::vector<Signature> signatures;
  std::size_t main_index = 0;
  std::vector<std::string> input_names;  // Of the main subgraph.
  std::vector<std::string> output_names;

  // The one that runs.
  [[nodiscard]] const Subgraph& main() const { return subgraphs[main_index]; }
};

// Throws, with the cause, unless `file` is a whole TFLite model.
Model read_model(std::span<const std::uint8_t> file, const Choices& choices = {});

// A tensor of the main subgraph, with -1 for each dynamic size and no layout.
TensorInfo tensor_info(const Model& model, std::int32_t index);

// Operators have no names in this format, so one goes by its first output's.
std::string operator_name(const Model& model, const Operator& op);

}  // namespace nng::tfl
