// The first byte chooses the reader, and the rest is the file.
#include "attempt.h"
#include "media/decode.h"
#include "tensor/convert.h"
#include "tensor/files/npy.h"
#include "tensor/files/npz.h"
#include "tensor/files/pb.h"
#include "tensor/files/signature.h"
#include "tensor/files/text.h"

namespace nngauge {
namespace {

// What a reader returns must be whole.
void use(const Tensor& tensor) {
  if (tensor.data.size() != byte_size(tensor.info)) __builtin_trap();
  if (const std::size_t count = value_count(tensor); count > 0) value_at(tensor, count - 1);
}

void read(std::uint8_t reader, const Bytes& file) {
  switch (reader) {
    case 'n': use(parse_npy(file)); break;
    case 'p': use(parse_pb(file)); break;
    case 't': use(parse_text(file.text(), DType::float32).values); break;
    case 'w': use(parse_text(file.text(), DType::int64).values); break;
    case 'i':
      std::visit([](const auto& image) { resize(image, 5, 3); }, parse_image(file, 3).image);
      break;
    case 's':
      format_in(file.text());
      looks_like_text(file.text(), true);
      break;
    default:
      for (const Tensor& tensor : parse_npz(file)) use(tensor);
  }
}

}  // namespace
}  // namespace nngauge

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  return nngauge::attempt(data + 1, size - 1,
                          [&](const auto& file) { nngauge::read(*data, file); });
}
