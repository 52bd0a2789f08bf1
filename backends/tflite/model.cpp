#include "model.h"

#include <algorithm>

#include "schema.h"
#include "signatures.h"

namespace nng::tfl {
namespace {

using formats::FlatTable;

void require_indices(std::span<const std::int32_t> indices, std::int64_t lowest, std::size_t end) {
  for (const std::int64_t index : indices) {
    FlatTable::require(index >= lowest && index < static_cast<std::int64_t>(end));
  }
}

class Reader {
 public:
  explicit Reader(std::span<const std::uint8_t> file)
      : file_(file), flat_(file.data(), file.size()) {}

  Model read() {
    const FlatTable root = flat_.root();
    if (const auto version = root.scalar<std::uint32_t>(model_field::kVersion);
        version != kSchemaVersion) {
      throw Error("the model has schema version " + std::to_string(version) +
                  ", and TFLite reads only version 3; convert it again");
    }
    for (const FlatTable& code : root.tables(model_field::kCodes)) {
      const int builtin = std::max<int>(code.scalar<std::int8_t>(code_field::kOldBuiltin),
                                        code.scalar<std::int32_t>(code_field::kBuiltin));
      model_.codes.push_back({code.address(), builtin, code.text(code_field::kCustom)});
    }
    for (const FlatTable& buffer : root.tables(model_field::kBuffers)) {
      data_.push_back(buffer.numbers<std::uint8_t>(buffer_field::kData));
      filled_.push_back(note_range(buffer, buffer_field::kOffset, buffer_field::kSize) ||
                        !data_.back().empty());
    }
    for (const FlatTable& subgraph : root.tables(model_field::kSubgraphs)) {
      model_.subgraphs.push_back(read_subgraph(subgraph));
    }
    for (const FlatTable& entry : root.tables(model_field::kMetadata)) {
      model_.metadata.push_back({entry.address(), entry.text(metadata_field::kName)});
    }
    model_.buffers = root.target_of(model_field::kBuffers);
    for (const FlatTable& entry : root.tables(model_field::kSignatures)) {
      const auto subgraph = entry.scalar<std::uint32_t>(signature_field::kSubgraph);
      FlatTable::require(subgraph < model_.subgraphs.size());
      model_.signatures.push_back({entry.text(signature_field::kKey), subgraph,
                                   read_names(entry, signature_field::kInputs),
                                   read_names(entry, signature_field::kOutputs)});
    }
    if (model_.subgraphs.empty()) throw Error("the model holds no graph; convert it again");
    return std::move(model_);
  }

 private:
  static Signature::Names read_names(const FlatTable& signature, Field field) {
    Signature::Names names;
    for (const FlatTable& entry : signature.tables(field)) {
      names.emplace_back(entry.scalar<std::int32_t>(tensor_map_field::kTensor),
                         entry.text(tensor_map_field::kName));
    }
    return names;
  }

  // A list starts with its length.
  void mark_list(const FlatTable& table, Field field) {
    if (table.numbers<std::uint8_t>(field).empty()) return;
    model_.state_marks.emplace_back(table.target_of(field), sizeof(flatbuffers::uoffset_t));
  }

  // Large data may lie after the flatbuffer. A position of 0 or 1 means that there is none.
  bool note_range(const FlatTable& table, Field position_field, Field size_field) {
    const auto* position = table.address_of<std::uint64_t>(position_field);
    if (position == nullptr || *position <= 1) return false;
    FlatTable::require(*position <= file_.size() &&
                       table.scalar<std::uint64_t>(size_field) <= file_.size() - *position);
    model_.file_positions.push_back(position);
    return true;
  }

  Tensor read_tensor(const FlatTable& table) {
    if (table.scalar<std::uint32_t>(tensor_field::kExternalBuffer) != 0) {
      throw Error("the model keeps its weights in another file; convert it into one file");
    }
    const auto buffer = table.scalar<std::uint32_t>(tensor_field::kBuffer);
    FlatTable::require(buffer == 0 || buffer < filled_.size());
    const FlatTable quantisation = table.table(tensor_field::kQuantisation);
    Tensor tensor{table.address(),
                  table.text(tensor_field::kName),
                  table.scalar<std::int8_t>(tensor_field::kType),
                  table.numbers<std::int32_t>(tensor_field::kShape),
                  table.numbers<std::int32_t>(tensor_field::kSignature),
                  quantisation.numbers<float>(quantisation_field::kScales),
                  quantisation.int64s(quantisation_field::kZeroPoints),
                  quantisation.scalar<std::int32_t>(quantisation_field::kAxis),
                  buffer != 0 && filled_[buffer],
                  table.scalar<std::uint8_t>(tensor_field::kIsVariable) != 0,
                  buffer != 0 ? data_[buffer] : std::span<const std::uint8_t>(),
                  quantisation.address()};
    if (tensor.variable)
      model_.state_marks.emplace_back(table.address_of<std::uint8_t>(tensor_field::kIsVariable), 1);
    mark_list(table, tensor_field::kVariants);
    if (tensor.signature.empty()) tensor.signature = tensor.shape;
    return tensor;
  }

  Subgraph read_subgraph(const FlatTable& table) {
    Subgraph graph{table.address(),
                   {},
                   table.numbers<std::int32_t>(subgraph_field::kInputs),
                   table.numbers<std::int32_t>(subgraph_field::kOutputs)};
    for (const FlatTable& tensor : table.tables(subgraph_field::kTensors)) {
      graph.tensors.push_back(read_tensor(tensor));
    }
    require_indices(graph.inputs, 0, graph.tensors.size());
    require_indices(graph.outputs, 0, graph.tensors.size());
    for (const FlatTable& entry : table.tables(subgraph_field::kOperators)) {
      const Operator op{entry.address(), entry.scalar<std::uint32_t>(operator_field::kCode),
                        entry.numbers<std::int32_t>(operator_field::kInputs),
                        entry.numbers<std::int32_t>(operator_field::kOutputs)};
      FlatTable::require(op.code < model_.codes.size());
      require_indices(op.inputs, -1, graph.tensors.size());
      require_indices(op.outputs, 0, graph.tensors.size());
      note_range(entry, operator_field::kLargeOptionsOffset, operator_field::kLargeOptionsSize);
      mark_list(entry, operator_field::kMutatedInputs);
      mark_list(entry, operator_field::kIntermediates);
      graph.operators.push_back(op);
    }
    return graph;
  }

  std::span<const std::uint8_t> file_;
  formats::FlatFile flat_;
  Model model_{};
  // For each buffer.
  std::vector<bool> filled_;
  std::vector<std::span<const std::uint8_t>> data_;
};

std::string tensor_name(const Model& model, std::int32_t index) {
  const std::string_view name = model.main().tensors[index].name;
  return name.empty() ? "tensor_" + std::to_string(index) : std::string(name);
}

}  // namespace

std::string OperatorCode::name() const {
  return builtin == kCustomOperator ? std::string(custom_name) : builtin_name(builtin);
}

Model read_model(std::span<const std::uint8_t> file, const Choices& choices) {
  if (file.size() < 8 || !flatbuffers::BufferHasIdentifier(file.data(), kFileIdentifier)) {
    throw Error(
        "this is not a TFLite model: it has no \"TFL3\" at byte 4; check its format and extension");
  }
  try {
    Model model = Reader(file).read();
    choose_signature(model, choices);
    return model;
  } catch (const formats::Damage& damage) {
    throw Error(std::string(damage.what()) + "; copy or convert the model again");
  }
}

TensorInfo tensor_info(const Model& model, std::int32_t index) {
  const Tensor& tensor = model.main().tensors[index];
  TensorInfo info;
  info.name = tensor_name(model, index);
  info.dtype = dtype_of(tensor.type);
  for (const std::int32_t size : tensor.signature) info.shape.push_back(std::max(size, -1));

  // Converters leave scales on tensors that stayed float.
  const bool quantisable = info.dtype == NNG_INT8 || info.dtype == NNG_UINT8 ||
                           info.dtype == NNG_INT16 || info.dtype == NNG_INT32;
  const std::size_t zero_count = tensor.zero_points.size();
  if (!quantisable || zero_count == 0) return info;
  for (std::size_t i = 0; i < tensor.scales.size(); ++i) {
    // One zero point may serve all channels.
    const std::int64_t zero_point = tensor.zero_points[std::min(i, zero_count - 1)];
    info.scales.push_back(tensor.scales[i]);
    info.zero_points.push_back(static_cast<std::int32_t>(zero_point));
  }
  info.scale_axis = tensor.scale_axis;
  // A scale of 0 is how TFLite says "not quantised".
  if (info.scales.size() == 1 && info.scales[0] == 0) {
    info.scales.clear();
    info.zero_points.clear();
  }
  return info;
}

std::string operator_name(const Model& model, const Operator& op) {
  return op.outputs.empty() ? model.codes[op.code].name() : tensor_name(model, op.outputs[0]);
}

}  // namespace nng::tfl
