#include "mats.h"

#include <cstring>

namespace ncnn_backend {
namespace {

// Older versions of ncnn have one sample in a Mat.
struct Samples {
  std::size_t count = 1;
  std::size_t step = 0;  // In elements.
};

Samples samples_of([[maybe_unused]] const ncnn::Mat& mat) {
#if NCNN_BATCH
  if (mat.n > 1) return {static_cast<std::size_t>(mat.n), mat.nstep};
#endif
  return {};
}

Shape sample_shape(const ncnn::Mat& mat) {
  switch (mat.dims) {
    case 2: return {mat.h, mat.w};
    case 3: return {mat.c, mat.h, mat.w};
    case 4: return {mat.c, mat.d, mat.h, mat.w};
    default: return {mat.w};
  }
}

std::size_t place_of_batch(const ncnn::Mat& mat, std::optional<std::size_t> axis) {
  return std::min<std::size_t>(axis.value_or(0), std::max(mat.dims, 1));
}

std::size_t channel_bytes(const ncnn::Mat& mat) { return mat.elemsize * mat.w * mat.h * mat.d; }

// Calls `copy(offset in the Mat, offset among the dense values, bytes)` for each unbroken run.
template <class Copy>
void for_each_run(const ncnn::Mat& mat, std::optional<std::size_t> batch_axis, const Copy& copy) {
  const Samples samples = samples_of(mat);
  const Shape shape = sample_shape(mat);
  std::size_t inner = mat.elemsize;  // The bytes of a sample that lie together among the dense.
  for (std::size_t axis = place_of_batch(mat, batch_axis); axis < shape.size(); ++axis)
    inner *= static_cast<std::size_t>(shape[axis]);
  const std::size_t channel = channel_bytes(mat);
  const std::size_t run = std::min(inner, channel);
  for (std::size_t n = 0; n < samples.count; ++n) {
    for (std::size_t at = 0; at < channel * mat.c; at += run) {
      copy((n * samples.step + at / channel * mat.cstep) * mat.elemsize + at % channel,
           (at / inner * samples.count + n) * inner + at % inner, run);
    }
  }
}

}  // namespace

ncnn::Mat make_mat(const MatShape& shape) {
  const std::vector<int> s(shape.sample.rbegin(), shape.sample.rend());
  ncnn::Mat mat;
  if (s.size() == 1) mat.create(s[0]);
  if (s.size() == 2) mat.create(s[0], s[1]);
  if (s.size() == 3) mat.create(s[0], s[1], s[2]);
  if (s.size() == 4) mat.create(s[0], s[1], s[2], s[3]);
  if (shape.batch.count == 0) throw nng::Error("ncnn cannot run a batch of 0 samples");
  if (shape.batch.count > 1) {
#if NCNN_BATCH
    mat.create_like(ncnn::Mat(mat), static_cast<int>(shape.batch.count));
#else
    throw nng::Error("an input has a batch of " + std::to_string(shape.batch.count) +
                     ", and this build of ncnn runs one sample at a time; give --shape a batch "
                     "of 1, or build ncnn with NCNN_BATCH");
#endif
  }
  if (mat.empty()) throw nng::Error("there is not enough memory for an input");
  // Kernels compute on the padding too.
  const Samples samples = samples_of(mat);
  std::memset(mat.data, 0, ((samples.count - 1) * samples.step + mat.cstep * mat.c) * mat.elemsize);
  return mat;
}

void fill(ncnn::Mat& mat, const MatShape& shape, const void* dense, std::size_t bytes) {
  if (bytes != channel_bytes(mat) * mat.c * samples_of(mat).count)
    throw nng::Error("an input's data does not fit its shape");
  for_each_run(mat, shape.batch.axis, [&](std::size_t own, std::size_t plain, std::size_t size) {
    std::memcpy(static_cast<std::byte*>(mat.data) + own,
                static_cast<const std::byte*>(dense) + plain, size);
  });
}

void take_shape(nng::TensorInfo& info, const ncnn::Mat& mat,
                std::optional<std::size_t> batch_axis) {
  info.ranked = true;
  info.layout = mat.dims >= 3 ? NNG_NCHW : NNG_LAYOUT_UNKNOWN;
  info.shape = sample_shape(mat);
  info.shape.front() *= mat.elempack;
  const auto count = static_cast<std::int64_t>(samples_of(mat).count);
  if (!batch_axis && count == 1) return;
  const auto place = static_cast<std::ptrdiff_t>(place_of_batch(mat, batch_axis));
  info.shape.insert(info.shape.begin() + place, count);
}

const void* dense_values(const ncnn::Mat& mat, std::optional<std::size_t> batch_axis,
                         std::vector<std::byte>& buffer) {
  const std::size_t size = channel_bytes(mat);
  const std::size_t count = samples_of(mat).count;
  if (count == 1 && (mat.c <= 1 || size == mat.cstep * mat.elemsize)) return mat.data;
  buffer.resize(count * mat.c * size);
  for_each_run(mat, batch_axis, [&](std::size_t own, std::size_t plain, std::size_t bytes) {
    std::memcpy(&buffer[plain], static_cast<const std::byte*>(mat.data) + own, bytes);
  });
  return buffer.data();
}

}  // namespace ncnn_backend
