// The parts of TFLite's FlatBuffers schema (version 3) that this plug-in reads and writes.
#pragma once

#include <cstdint>
#include <string>

#include "nngauge/plugin.h"

namespace nng::tfl {

inline constexpr const char* kFileIdentifier = "TFL3";
inline constexpr std::uint32_t kSchemaVersion = 3;

// A field's id in its table.
using Field = int;

namespace model_field {
inline constexpr Field kVersion = 0, kCodes = 1, kSubgraphs = 2, kBuffers = 4, kMetadata = 6,
                       kSignatures = 7;
}
namespace subgraph_field {
inline constexpr Field kTensors = 0, kInputs = 1, kOutputs = 2, kOperators = 3;
}
namespace tensor_field {
inline constexpr Field kShape = 0, kType = 1, kBuffer = 2, kName = 3, kQuantisation = 4,
                       kIsVariable = 5, kSignature = 7, kVariants = 9, kExternalBuffer = 10;
}
namespace quantisation_field {
inline constexpr Field kScales = 2, kZeroPoints = 3, kAxis = 6;
}
namespace code_field {
inline constexpr Field kOldBuiltin = 0, kCustom = 1, kBuiltin = 3;
}
namespace operator_field {
inline constexpr Field kCode = 0, kInputs = 1, kOutputs = 2, kMutatedInputs = 7, kIntermediates = 8,
                       kLargeOptionsOffset = 9, kLargeOptionsSize = 10;
}
namespace buffer_field {
inline constexpr Field kData = 0, kOffset = 1, kSize = 2;
}
namespace metadata_field {
inline constexpr Field kName = 0;
}
namespace signature_field {
inline constexpr Field kInputs = 0, kOutputs = 1, kKey = 2, kSubgraph = 4;
}
namespace tensor_map_field {
inline constexpr Field kName = 0, kTensor = 1;
}

inline constexpr std::int8_t kStringType = 5;
inline constexpr int kCustomOperator = 32;
inline constexpr int kBitcastOperator = 159;
inline constexpr int kLastOldOperator = 127;  // Stands in kOldBuiltin for every later one.

// From the schema's TensorType, whose numbers are not those of the C APIs.
nng_dtype dtype_of(std::int8_t tensor_type);

// From the schema's BuiltinOperator: "CONV_2D".
std::string builtin_name(int code);

}  // namespace nng::tfl
