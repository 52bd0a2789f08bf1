// The numbers that onnx.proto gives to the fields that the core and the ort plug-in read.
#pragma once

#include <cstdint>

namespace formats::onnx {

namespace model {
inline constexpr std::uint32_t ir_version = 1, graph = 7, opset_import = 8;
}
namespace graph {
inline constexpr std::uint32_t node = 1, initializer = 5, input = 11, output = 12,
                               sparse_initializer = 15;
}
namespace node {
inline constexpr std::uint32_t input = 1, output = 2, name = 3, op_type = 4, attribute = 5;
}
namespace attribute {
inline constexpr std::uint32_t tensor = 5, graph = 6, graphs = 11;
}
namespace tensor {
inline constexpr std::uint32_t dims = 1, data_type = 2, segment = 3, float_data = 4, int32_data = 5,
                               int64_data = 7, name = 8, raw_data = 9, double_data = 10,
                               uint64_data = 11, external_data = 13, data_location = 14;
inline constexpr std::int64_t stored_externally = 1;
}  // namespace tensor
namespace sparse_tensor {
inline constexpr std::uint32_t values = 1;
}
namespace entry {
inline constexpr std::uint32_t key = 1, value = 2;
}
namespace value_info {
inline constexpr std::uint32_t name = 1, type = 2;
}
namespace type {
inline constexpr std::uint32_t tensor_type = 1;
}
namespace tensor_type {
inline constexpr std::uint32_t elem_type = 1, shape = 2;
}
namespace shape {
inline constexpr std::uint32_t dim = 1, dim_value = 1, dim_param = 2;
}

}  // namespace formats::onnx
