// The parts of TFLite's FlatBuffers schema (version 3) that this plug-in reads and writes.
#pragma once

#include <cstdint>
#include <string>

#include "nngauge/plugin.h"

namespace nng::tfl {

inline constexpr const char* kFileIdentifier = "TFL3";
inline constexpr std::uint32_t kSchemaVersion = 3;

// A field's place in its table's vtable.
using Field = std::uint16_t;
constexpr Field field(int id) { return static_cast<Field>(4 + 2 * id); }

namespace model_field {
inline constexpr Field kVersion = field(0), kCodes = field(1), kSubgraphs = field(2),
                       kBuffers = field(4), kMetadata = field(6), kSignatures = field(7);
}
namespace subgraph_field {
inline constexpr Field kTensors = field(0), kInputs = field(1), kOutputs = field(2),
                       kOperators = field(3);
}
namespace tensor_field {
inline constexpr Field kShape = field(0), kType = field(1), kBuffer = field(2), kName = field(3),
                       kQuantisation = field(4), kIsVariable = field(5), kSignature = field(7),
                       kExternalBuffer = field(10);
}
namespace quantisation_field {
inline constexpr Field kScales = field(2), kZeroPoints = field(3), kAxis = field(6);
}
namespace code_field {
inline constexpr Field kOldBuiltin = field(0), kCustom = field(1), kBuiltin = field(3);
}
namespace operator_field {
inline constexpr Field kCode = field(0), kInputs = field(1), kOutputs = field(2),
                       kLargeOptionsOffset = field(9), kLargeOptionsSize = field(10);
}
namespace buffer_field {
inline constexpr Field kData = field(0), kOffset = field(1), kSize = field(2);
}
namespace metadata_field {
inline constexpr Field kName = field(0);
}
namespace signature_field {
inline constexpr Field kInputs = field(0), kOutputs = field(1), kKey = field(2);
}
namespace tensor_map_field {
inline constexpr Field kName = field(0), kTensor = field(1);
}

inline constexpr int kCustomOperator = 32;
inline constexpr int kBitcastOperator = 159;
inline constexpr int kLastOldOperator = 127;  // Stands in kOldBuiltin for every later one.

// From the schema's TensorType, whose numbers are not those of the C APIs.
nng_dtype dtype_of(std::int8_t tensor_type);

// From the schema's BuiltinOperator: "CONV_2D".
std::string builtin_name(int code);

}  // namespace nng::tfl
