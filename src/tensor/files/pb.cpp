#include "tensor/files/pb.h"

#include <algorithm>
#include <protozero/pbf_writer.hpp>

#include "base/error.h"
#include "formats/onnx.h"
#include "formats/protobuf.h"
#include "tensor/files/raw.h"

namespace nngauge {
namespace {

using namespace formats::onnx::tensor;
using formats::ProtoMessage;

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

DType read_dtype(const ProtoMessage& message) {
  const std::int64_t code = message.integer(data_type).value_or(0);
  if (code == 0) not_a_tensor();
  if (onnx_dtype(code) == DType::unsupported) {
    fail("its ONNX data type {} cannot be read: only 16- to 64-bit floats, integers and bool can",
         code);
  }
  return onnx_dtype(code);
}

// Gives the values that are stored in the field for their type, as opposed to in raw_data.
std::string typed_values(const ProtoMessage& message, DType dtype) {
  std::string data;
  for (const std::uint32_t field : {float_data, double_data}) {
    message.each_real(field, [&](std::string_view values) {
      if (dtype != (field == float_data ? DType::float32 : DType::float64)) not_a_tensor();
      data += values;
    });
  }
  // The bits of float16 and bfloat16 values are stored as integers too.
  const std::size_t size = element_size(dtype);
  for (const std::uint32_t field : {int32_data, int64_data, uint64_data}) {
    message.each_integer(field, [&](std::int64_t value) {
      if (dtype == DType::float32 || dtype == DType::float64) not_a_tensor();
      data.append(reinterpret_cast<const char*>(&value), size);
    });
  }
  return data;
}

Tensor read_tensor(const Bytes& bytes) {
  const ProtoMessage message(bytes.text());
  TensorInfo info{std::string(message.text(name)), read_dtype(message)};
  // A sequence, a map and an optional value keep their contents under the number of `segment`.
  if (message.has(segment)) not_a_tensor();
  if (message.has(external_data)) {
    fail("its values are in another file. Save the tensor with its data");
  }
  message.each_integer(dims, [&](std::int64_t size) {
    if (info.shape.size() > max_rank) not_a_tensor();
    info.shape.push_back(size);
  });
  std::string typed = typed_values(message, info.dtype);
  const std::string_view raw = message.text(raw_data);
  if (raw.empty()) return parse_raw(Bytes::own(std::move(typed)), info);
  const auto offset = static_cast<std::size_t>(raw.data() - bytes.text().data());
  return parse_raw(bytes.slice(offset, raw.size()), info);
}

}  // namespace

DType onnx_dtype(std::optional<std::int64_t> code) {
  const auto index = static_cast<std::uint64_t>(code.value_or(0));
  return index < dtypes.size() ? dtypes.at(index) : DType::unsupported;
}

Tensor parse_pb(const Bytes& bytes) {
  try {
    return read_tensor(bytes);
  } catch (const formats::Damage&) {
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
