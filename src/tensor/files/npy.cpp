#include "tensor/files/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/error.h"
#include "base/text.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/files/raw.h"

namespace nngauge {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t max_header_bytes = 1 << 16;

// In the order of DType.
constexpr std::array<std::string_view, enum_names(DType{}).size()> type_codes{
    "", "f4", "f2", "f8", "", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"};

[[noreturn]] void damaged(std::string_view what) {
  fail("its .npy header is damaged ({}). Save it again with numpy.save", what);
}

// The rest of the header, a Python dict, from the value of `key` on.
std::string_view value_of(std::string_view header, std::string_view key) {
  const auto colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) damaged(fmt::format("no {}", key));
  return trim(header.substr(colon + 1));
}

std::string_view descr_of(std::string_view header) {
  const std::string_view value = value_of(header, "descr");
  if (value.starts_with('[')) fail("it holds records, not numbers. Save one field of it");
  const auto end = value.empty() ? std::string_view::npos : value.find(value.front(), 1);
  if (end == std::string_view::npos) damaged("no type");
  return value.substr(1, end - 1);
}

DType dtype_of(std::string_view descr) {
  const std::string_view code =
      descr.substr(std::min(descr.find_first_not_of("<>|="), descr.size()));
  const auto* const found = std::find(type_codes.begin(), type_codes.end(), code);
  if (code.empty() || found == type_codes.end()) {
    fail(
        "its type {:?} is not float16, float32, float64, an integer or bool. Convert it with "
        "astype() and save it again",
        descr.substr(0, 20));
  }
  return static_cast<DType>(found - type_codes.begin());
}

Shape shape_of(std::string_view header) {
  const std::string_view value = value_of(header, "shape");
  const auto end = value.find(')');
  if (!value.starts_with('(') || end == std::string_view::npos) damaged("no shape");
  auto pieces = split(value.substr(1, end - 1), ',');
  if (trim(pieces.back()).empty()) pieces.pop_back();
  Shape shape;
  for (std::string_view piece : pieces) {
    piece = trim(piece);
    if (piece.ends_with('L')) piece.remove_suffix(1);  // Python 2 wrote long integers so.
    std::int64_t size = -1;
    const char* const last = std::to_address(piece.end());
    if (std::from_chars(std::to_address(piece.begin()), last, size).ptr != last || size < 0) {
      damaged("a size is not a whole number");
    }
    shape.push_back(size);
  }
  return shape;
}

Bytes swap_byte_order(const Bytes& bytes, std::size_t size) {
  std::vector swapped(bytes.span().begin(), bytes.span().end());
  for (std::size_t i = 0; i < swapped.size(); i += size) {
    std::reverse(swapped.data() + i, swapped.data() + i + size);
  }
  return Bytes::own(std::move(swapped));
}

// Fortran order is the row-major order of the reversed shape.
Tensor from_fortran_order(Tensor tensor) {
  // Each pass moves the innermost axis in front of those that are still reversed.
  std::size_t left = value_count(tensor);
  if (left == 0) return tensor;
  for (const std::int64_t size : tensor.info.shape) {
    left /= static_cast<std::size_t>(size);
    tensor.data = transpose(tensor, {left, static_cast<std::size_t>(size)});
  }
  return tensor;
}

}  // namespace

Tensor parse_npy(const Bytes& bytes) {
  const std::string_view text = bytes.text();
  if (!text.starts_with(magic) || text.size() < 12) {
    fail("it does not start as a .npy file does. If it is raw data, name it .bin");
  }
  const int version = static_cast<unsigned char>(text[magic.size()]);
  if (version < 1 || version > 3) fail("it is .npy version {}; 1 to 3 can be read", version);
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, bytes.data() + 8, length_bytes);
  const std::size_t start = 8 + length_bytes;
  if (length > std::min(max_header_bytes, text.size() - start)) damaged("it is cut short");
  const std::string_view header = text.substr(start, length);

  const std::string_view descr = descr_of(header);
  const std::string_view order = value_of(header, "fortran_order");
  if (!order.starts_with("True") && !order.starts_with("False")) damaged("no order");
  Tensor tensor = parse_raw(bytes.slice(start + length, text.size() - start - length),
                            {.dtype = dtype_of(descr), .shape = shape_of(header)});
  if (descr.starts_with('>')) {
    tensor.data = swap_byte_order(tensor.data, element_size(tensor.info.dtype));
  }
  return order.starts_with("True") ? from_fortran_order(tensor) : tensor;
}

std::string npy_bytes(const Tensor& tensor) {
  const TensorInfo& info = tensor.info;
  if (info.dtype == DType::bfloat16) return npy_bytes(cast(tensor, DType::float32));
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   element_size(info.dtype) == 1 ? '|' : '<',
                                   type_codes.at(static_cast<std::size_t>(info.dtype)),
                                   fmt::join(info.shape, ", "), info.shape.size() == 1 ? "," : "");
  constexpr std::size_t preamble_bytes = 10;
  header.append(63 - (preamble_bytes + header.size()) % 64, ' ') += '\n';
  std::string file(magic);
  file += {1, 0, static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
  file.append(header).append(tensor.data.text());
  return file;
}

}  // namespace nngauge
