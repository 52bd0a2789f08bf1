#include "tensor/files/pb.h"

#include <algorithm>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "base/error.h"
#include "tensor/files/raw.h"

namespace nngauge {
namespace {

using protozero::pbf_wire_type;

// Field numbers from onnx.proto.
enum Field : std::uint8_t {
  dims = 1,
  data_type = 2,
  segment = 3,
  float_data = 4,
  int32_data = 5,
  int64_data = 7,
  name = 8,
  raw_data = 9,
  double_data = 10,
  uint64_data = 11,
  external_data = 13
};

// Indexed by TensorProto.DataType.
constexpr std::array dtypes{
    DType::unsupported, DType::float32, DType::uint8,  DType::int8,        DType::uint16,
    DType::int16,       DType::int32,   DType::int64,  DType::unsupported, DType::boolean,
    DType::float16,     DType::float64, DType::uint32, DType::uint64,      DType::unsupported,
    DType::unsupported, DType::bfloat16};

[[noreturn]] void not_a_tensor() {
  fail(
      "it is no ONNX tensor, or a damaged one. Sequences, maps, optional values and models cannot "
      "be read as tensors");
}

DType read_dtype(const Bytes& bytes) {
  protozero::pbf_reader message(bytes.text().data(), bytes.size());
  std::uint64_t code = 0;
  while (message.next(data_type, pbf_wire_type::varint)) code = message.get_uint64();
  if (code == 0) not_a_tensor();
  if (code >= dtypes.size() || dtypes.at(code) == DType::unsupported) {
    fail("its ONNX data type {} cannot be read: only 16- to 64-bit floats, integers and bool can",
         code);
  }
  return dtypes.at(code);
}

// A repeated field comes packed or one value at a time.
template <class Use>
void each_varint(protozero::pbf_reader& message, const Use& use) {
  if (message.wire_type() == pbf_wire_type::varint) return use(message.get_uint64());
  if (message.wire_type() != pbf_wire_type::length_delimited) not_a_tensor();
  for (const std::uint64_t value : message.get_packed_uint64()) use(value);
}

std::string_view read_view(protozero::pbf_reader& message) {
  if (message.wire_type() != pbf_wire_type::length_delimited) not_a_tensor();
  const auto view = message.get_view();
  return {view.data(), view.size()};
}

// Appends the low bytes of `value`. float16 and bfloat16 are stored as integers too, by their bits.
void append(std::string& data, std::uint64_t value, std::size_t size) {
  data.append(reinterpret_cast<const char*>(&value), size);
}

void append_floats(std::string& data, protozero::pbf_reader& message) {
  switch (message.wire_type()) {
    case pbf_wire_type::fixed32: append(data, message.get_fixed32(), 4); break;
    case pbf_wire_type::fixed64: append(data, message.get_fixed64(), 8); break;
    default: data += read_view(message);
  }
}

Tensor read_tensor(const Bytes& bytes) {
  TensorInfo info{.dtype = read_dtype(bytes)};
  const std::size_t size = element_size(info.dtype);
  Bytes raw;
  std::string typed;
  protozero::pbf_reader message(bytes.text().data(), bytes.size());
  while (message.next()) {
    switch (message.tag()) {
      case dims:
        each_varint(message, [&](std::uint64_t value) {
          if (info.shape.size() > max_rank) not_a_tensor();
          info.shape.push_back(static_cast<std::int64_t>(value));
        });
        break;
      case name: info.name = read_view(message); break;
      case raw_data: {
        const std::string_view view = read_view(message);
        raw = bytes.slice(static_cast<std::size_t>(view.data() - bytes.text().data()), view.size());
        break;
      }
      case float_data:
      case double_data:
        if (info.dtype != (message.tag() == float_data ? DType::float32 : DType::float64)) {
          not_a_tensor();
        }
        append_floats(typed, message);
        break;
      case int32_data:
      case int64_data:
      case uint64_data:
        if (info.dtype == DType::float32 || info.dtype == DType::float64) not_a_tensor();
        each_varint(message, [&](std::uint64_t value) { append(typed, value, size); });
        break;
      case segment: not_a_tensor();  // A sequence keeps its tensors under this number.
      case external_data: fail("its values are in another file. Save the tensor with its data");
      default: message.skip();
    }
  }
  if (raw.empty()) raw = Bytes::own(std::move(typed));
  return parse_raw(raw, info);
}

}  // namespace

Tensor parse_pb(const Bytes& bytes) {
  try {
    return read_tensor(bytes);
  } catch (const protozero::exception&) {
    not_a_tensor();
  }
}

std::string pb_bytes(const Tensor& tensor) {
  std::string file;
  protozero::pbf_writer message(file);
  for (const std::int64_t size : tensor.info.shape) message.add_int64(dims, size);
  message.add_int64(data_type,
                    std::find(dtypes.begin(), dtypes.end(), tensor.info.dtype) - dtypes.begin());
  if (!tensor.info.name.empty()) message.add_string(name, tensor.info.name);
  if (tensor.data.size() > std::numeric_limits<std::int32_t>::max()) {
    fail("a .pb file holds at most 2 GiB. Write .npy");
  }
  message.add_bytes(raw_data, tensor.data.text().data(), tensor.data.size());
  return file;
}

}  // namespace nngauge
