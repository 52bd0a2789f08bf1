#include "mats.h"

#include <cstring>

namespace ncnn_backend {
namespace {

// Newer versions of ncnn can reshape a blob into a batch.
struct Batch {
  std::size_t count = 1;
  std::size_t step = 0;  // In elements.
};

Batch batch_of([[maybe_unused]] const ncnn::Mat& mat) {
#if NCNN_BATCH
  if (mat.n > 1) return {static_cast<std::size_t>(mat.n), mat.nstep};
#endif
  return {};
}

std::size_t channel_bytes(const ncnn::Mat& mat) { return mat.elemsize * mat.w * mat.h * mat.d; }

}  // namespace

ncnn::Mat make_mat(const Shape& shape) {
  const std::vector<int> s(shape.rbegin(), shape.rend());
  ncnn::Mat mat;
  if (s.size() == 1) mat.create(s[0]);
  if (s.size() == 2) mat.create(s[0], s[1]);
  if (s.size() == 3) mat.create(s[0], s[1], s[2]);
  if (s.size() == 4) mat.create(s[0], s[1], s[2], s[3]);
  if (mat.empty()) throw nng::Error("there is not enough memory for an input");
  std::memset(mat.data, 0, mat.total() * mat.elemsize);  // Kernels compute on the padding too.
  return mat;
}

void fill(ncnn::Mat& mat, const void* dense, std::size_t bytes) {
  const std::size_t size = channel_bytes(mat);
  if (bytes != size * mat.c) throw nng::Error("an input's data does not fit its shape");
  for (int c = 0; c < mat.c; ++c) {
    std::memcpy(mat.channel(c).data, static_cast<const std::byte*>(dense) + c * size, size);
  }
}

void take_shape(nng::TensorInfo& info, const ncnn::Mat& mat, bool with_batch) {
  info.ranked = true;
  info.layout = mat.dims >= 3 ? NNG_NCHW : NNG_LAYOUT_UNKNOWN;
  switch (mat.dims) {
    case 2: info.shape = {mat.h, mat.w}; break;
    case 3: info.shape = {mat.c, mat.h, mat.w}; break;
    case 4: info.shape = {mat.c, mat.d, mat.h, mat.w}; break;
    default: info.shape = {mat.w};
  }
  info.shape.front() *= mat.elempack;
  const auto batch = static_cast<std::int64_t>(batch_of(mat).count);
  if (with_batch || batch > 1) info.shape.insert(info.shape.begin(), batch);
}

const void* dense_values(const ncnn::Mat& mat, std::vector<std::byte>& buffer) {
  const std::size_t size = channel_bytes(mat);
  const Batch batch = batch_of(mat);
  if (batch.count == 1 && (mat.c <= 1 || size == mat.cstep * mat.elemsize)) return mat.data;
  buffer.resize(batch.count * mat.c * size);
  std::byte* to = buffer.data();
  for (std::size_t n = 0; n < batch.count; ++n) {
    for (int c = 0; c < mat.c; ++c, to += size) {
      const std::size_t first = n * batch.step + c * mat.cstep;
      std::memcpy(to, static_cast<const std::byte*>(mat.data) + first * mat.elemsize, size);
    }
  }
  return buffer.data();
}

}  // namespace ncnn_backend
