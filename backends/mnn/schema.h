// The parts of MNN's FlatBuffers schema that the backend reads.
#pragma once

#include <cstdint>

#include "formats/flatbuffer.h"

namespace mnn_backend::schema {

using formats::FlatTable;

// Field numbers, by table.
constexpr int kNetOperators = 3, kNetOutputNames = 4, kNetTensorNames = 7, kNetSubgraphs = 10;
constexpr int kOpInputs = 0, kOpParameterKind = 1, kOpParameter = 2, kOpName = 3, kOpOutputs = 4;
constexpr int kOpType = 5, kSubgraphOperators = 4, kExtraType = 0;
constexpr int kInputShape = 0, kInputType = 1, kInputFormat = 2;
constexpr int kConvWeights = 1, kConvCompressed = 3, kConvSymmetric = 4, kConvExternal = 6;
constexpr int kConvCommon = 0, kKernelX = 2, kKernelY = 3, kGroups = 9, kOutputs = 10, kInputs = 11;
constexpr int kCompressedData = 0, kCompressedType = 2, kCompressedIndex = 13, kInt8Weights = 0;
constexpr int kBlobShape = 0;
constexpr int kBlobType = 2, kBlobExternal = 9, kScaleExternal = 3, kLayerNormExternal = 5;
constexpr int kConv3dExternal = 3;

// Values of those fields.
constexpr int kTypeFloat = 1, kTypeHalf = 19;
constexpr int kCompressedToHalf = 3;

enum class OpType : std::uint16_t {
  kConvolution = 12,
  kUnique = 24,
  kIm2Col = 29,
  kMoE = 40,
  kNonMaxSuppression = 42,
  kCol2Im = 88,
  kSegment = 89,
  kWhere = 103,
  kSetDiff1d = 260,
  kExtra = 512
};

enum class Parameter : std::uint8_t {
  kBlob = 7,
  kConvolution = 9,
  kInput = 21,
  kScale = 58,
  kTfQuantisedConvolution = 67,
  kExtra = 78,
  kConvolution3d = 80,
  kLayerNorm = 88
};

inline OpType type_of(const FlatTable& op) { return static_cast<OpType>(op.scalar<int>(kOpType)); }

// A Session gives their outputs the largest size that they can have, with stale values at the end.
inline bool sizes_by_values(OpType type) {
  return type == OpType::kNonMaxSuppression || type == OpType::kWhere || type == OpType::kUnique ||
         type == OpType::kSegment || type == OpType::kSetDiff1d || type == OpType::kMoE;
}

// These keep their window in a convolution's parameters, and have no weights.
inline bool only_gathers_windows(OpType type) {
  return type == OpType::kIm2Col || type == OpType::kCol2Im;
}

inline Parameter parameter_kind(const FlatTable& op) {
  return Parameter{op.scalar<std::uint8_t>(kOpParameterKind)};
}

inline bool is_input(const FlatTable& op) { return parameter_kind(op) == Parameter::kInput; }

}  // namespace mnn_backend::schema
