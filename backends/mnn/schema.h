// The parts of MNN's FlatBuffers schema that the backend reads. Only for a verified file.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstdint>
#include <string>
#include <vector>

namespace mnn_backend::schema {

using flatbuffers::String;
using flatbuffers::Table;

// Field numbers, by table.
constexpr int kNetOperators = 3, kNetOutputNames = 4, kNetTensorNames = 7, kNetSubgraphs = 10;
constexpr int kOpInputs = 0, kOpParameterKind = 1, kOpParameter = 2, kOpName = 3, kOpOutputs = 4;
constexpr int kOpType = 5, kSubgraphOperators = 4, kExtraType = 0;
constexpr int kInputShape = 0, kInputType = 1, kInputFormat = 2;
constexpr int kConvWeights = 1, kConvCompressed = 3, kConvSymmetric = 4, kConvExternal = 6;
constexpr int kCompressedData = 0, kCompressedType = 2, kCompressedIndex = 13, kInt8Weights = 0;
constexpr int kBlobType = 2, kBlobExternal = 9, kScaleExternal = 3, kLayerNormExternal = 5;

// Values of those fields.
constexpr int kTypeFloat = 1, kTypeHalf = 19;
constexpr int kCompressedToHalf = 3;

enum class OpType : std::uint16_t {
  kConvolution = 12,
  kDepthwise = 13,
  kConvertTensor = 129,
  kExtra = 512,
  kConvInt8 = 513,
  kInt8ToFloat = 514,
  kDepthwiseInt8 = 515,
  kFloatToInt8 = 517
};

enum class Parameter : std::uint8_t {
  kBlob = 7,
  kConvolution = 9,
  kInput = 21,
  kScale = 58,
  kTfQuantisedConvolution = 67,
  kExtra = 78,
  kLayerNorm = 88
};

inline flatbuffers::voffset_t slot(int field) {
  return static_cast<flatbuffers::voffset_t>(4 + 2 * field);
}

template <class T>
T number(const Table& table, int field, T fallback = 0) {
  return table.GetField<T>(slot(field), fallback);
}

inline const Table* child(const Table& table, int field) {
  return table.GetPointer<const Table*>(slot(field));
}

inline std::string text(const Table& table, int field) {
  return flatbuffers::GetString(table.GetPointer<const String*>(slot(field)));
}

template <class T>
auto list(const Table& table, int field) {
  using Vector = flatbuffers::Vector<T>;
  std::vector<typename Vector::return_type> items;
  if (const auto* stored = table.GetPointer<const Vector*>(slot(field))) {
    for (flatbuffers::uoffset_t i = 0; i < stored->size(); ++i) items.push_back(stored->Get(i));
  }
  return items;
}

inline auto tables(const Table& table, int field) {
  return list<flatbuffers::Offset<Table>>(table, field);
}

inline bool has_items(const Table* table, int field) {
  return table != nullptr &&
         flatbuffers::VectorLength(
             table->GetPointer<const flatbuffers::Vector<char>*>(slot(field))) > 0;
}

inline OpType type_of(const Table& op) { return static_cast<OpType>(number<int>(op, kOpType)); }

inline Parameter parameter_kind(const Table& op) {
  return Parameter{number<std::uint8_t>(op, kOpParameterKind)};
}

inline bool is_input(const Table& op) { return parameter_kind(op) == Parameter::kInput; }

}  // namespace mnn_backend::schema
