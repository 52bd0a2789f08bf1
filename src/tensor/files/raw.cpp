#include "tensor/files/raw.h"

#include <bit>

#include "base/error.h"

namespace nngauge {

static_assert(std::endian::native == std::endian::little, "tensor files are little-endian");

Tensor parse_raw(const Bytes& bytes, const TensorInfo& info) {
  const std::size_t size = element_size(info.dtype);
  if (size == 0) fail("the tensor's type is not a number or bool, so it cannot be read");
  if (bytes.size() != byte_size(info)) {
    fail("it holds {} bytes of data ({} values), but {} {} needs {} bytes ({} values)",
         bytes.size(), static_cast<double>(bytes.size()) / static_cast<double>(size),
         name_of(info.dtype), shape_text(info.shape), byte_size(info), element_count(info.shape));
  }
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % size == 0) return {info, bytes};
  return {info, Bytes::own(std::vector(bytes.span().begin(), bytes.span().end()))};
}

}  // namespace nngauge
