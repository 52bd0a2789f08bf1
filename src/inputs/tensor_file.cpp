#include "inputs/tensor_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "os/files.h"
#include "os/job_files.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/files/npy.h"
#include "tensor/files/npz.h"
#include "tensor/files/pb.h"
#include "tensor/files/raw.h"
#include "tensor/files/text.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr auto extensions = std::to_array<std::pair<std::string_view, FileKind>>({
    {".npy", FileKind::npy},
    {".npz", FileKind::npz},
    {".pb", FileKind::pb},
    {".png", FileKind::image},
    {".jpg", FileKind::image},
    {".jpeg", FileKind::image},
    {".txt", FileKind::text},
    {".csv", FileKind::text},
    {".tsv", FileKind::text},
    {".bin", FileKind::raw},
    {".raw", FileKind::raw},
});

FileKind kind_of(const fs::path& path) { return known_kind(path).value_or(FileKind::raw); }

template <class Parse>
auto parse_file(const fs::path& path, const Parse& parse) {
  const Bytes bytes = os::map_input(path);
  try {
    return parse(bytes);
  } catch (const UserError& error) {
    fail("{}: {}.", path.string(), error.what());
  }
}

// `wanted` with the shape that `count` values give it, if they fit.
std::optional<TensorInfo> shaped_for(std::size_t count, TensorInfo wanted) {
  const auto plan =
      plan_arrangement({.shape = {static_cast<std::int64_t>(count)}, .ranked = false}, wanted);
  if (!plan) return std::nullopt;
  wanted.shape = plan->shape;
  return wanted;
}

[[noreturn]] void fail_open_shape(std::size_t count, const TensorInfo& wanted) {
  fail("its {} values do not settle the shape {}. State it, such as {}", count,
       shape_text(wanted.shape), shape_example(wanted));
}

Tensor read_raw(const Bytes& bytes, const TensorInfo& wanted) {
  if (bytes.text().starts_with("\x93NUMPY")) fail("it is a NumPy file. Name it .npy");
  if (is_static(wanted) || wanted.dtype == DType::unsupported) return parse_raw(bytes, wanted);
  const std::size_t count = bytes.size() / element_size(wanted.dtype);
  const auto info = shaped_for(count, wanted);
  if (!info) fail_open_shape(count, wanted);
  return parse_raw(bytes, *info);
}

// Text does not say whether its numbers are real values or stored ones. They are real, unless they
// lie outside the quantised range and are all integers that the type holds.
void take_as_stored_if_so(Tensor& tensor, const TensorInfo& wanted, Notes& notes) {
  if (convert(tensor, wanted).clipped == 0) return;
  const auto stored = as_integers(tensor, wanted.dtype);
  if (!stored) return;
  tensor = {wanted, stored->data};
  notes.emplace_back(fmt::format("'{}': the text is taken as already quantised", wanted.name));
}

Tensor read_text(const Bytes& bytes, const TensorInfo& wanted, Notes& notes) {
  TextValues text = parse_text(bytes.text(), wanted.quantisation ? DType::float32 : wanted.dtype);
  const std::size_t count = value_count(text.values);
  const auto info = shaped_for(count, wanted);
  if (text.doubtful_comma_line != 0 && !(info && is_static(wanted))) {
    fail(
        "line {}: a comma between digits may be a decimal comma, and as a separator it gives {} "
        "values{}. Write decimal points, or a space after each separating comma",
        text.doubtful_comma_line, count,
        is_static(wanted) ? fmt::format(" where {} are needed", element_count(wanted.shape)) : "");
  }
  const std::string title =
      text.title_line == 0 ? "" : fmt::format(" after a title in line {}", text.title_line);
  if (count == 0 && !(info && is_static(wanted))) fail("it holds no number{}", title);
  if (!info && !is_static(wanted)) fail_open_shape(count, wanted);
  if (!info) {
    fail("it holds {} values{}, the last in line {}, but {} needs {}. Nothing is padded or cut",
         count, title, text.last_line, shape_text(wanted.shape), element_count(wanted.shape));
  }
  if (!title.empty())
    notes.emplace_back(fmt::format("'{}': values are read{}", wanted.name, title));
  Tensor tensor{*info, text.values.data};
  tensor.info.dtype = text.values.info.dtype;
  tensor.info.quantisation.reset();
  if (wanted.quantisation) take_as_stored_if_so(tensor, *info, notes);
  return tensor;
}

}  // namespace

std::optional<FileKind> known_kind(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  for (const auto& [name, kind] : extensions) {
    if (name == extension) return kind;
  }
  return std::nullopt;
}

bool states_type(const fs::path& path) {
  return kind_of(path) != FileKind::text && kind_of(path) != FileKind::raw;
}

std::vector<Tensor> read_typed(const fs::path& path) {
  switch (kind_of(path)) {
    case FileKind::npy: return {parse_file(path, parse_npy)};
    case FileKind::npz: return parse_file(path, parse_npz);
    case FileKind::pb: return {parse_file(path, parse_pb)};
    case FileKind::image: {
      Image image = read_image(path, 3);
      const TensorInfo info{
          .dtype = DType::uint8, .shape = {image.height, image.width, 3}, .layout = Layout::nhwc};
      return {{info, Bytes::own(std::move(image.pixels))}};
    }
    default: throw std::logic_error("raw and text files state no type");
  }
}

Tensor read_tensor(const fs::path& path, const TensorInfo& wanted, Notes& notes) {
  if (!states_type(path)) {
    return parse_file(path, [&](const Bytes& bytes) {
      return kind_of(path) == FileKind::text ? read_text(bytes, wanted, notes)
                                             : read_raw(bytes, wanted);
    });
  }
  const std::vector<Tensor> tensors = read_typed(path);
  for (const Tensor& tensor : tensors) {
    if (tensors.size() == 1 || tensor.info.name == wanted.name) return tensor;
  }
  fail("{}: it has no array '{}'; it has {}. Save the array under that name, or alone.",
       path.string(), wanted.name, quoted_names(infos_of(tensors)));
}

Image read_image(const fs::path& path, int channels) {
  return parse_file(path, [&](const Bytes& bytes) { return parse_image(bytes, channels); });
}

void check_readable(const fs::path& path) {
  if (states_type(path)) {
    read_typed(path);
    return;
  }
  parse_file(path, [&](const Bytes& bytes) {
    if (kind_of(path) == FileKind::text) parse_text(bytes.text(), DType::float64);
  });
}

void write_tensor(const fs::path& path, const Tensor& tensor) {
  Tensor stored = tensor;
  stored.info.quantisation.reset();
  switch (kind_of(path)) {
    case FileKind::npy: return os::write_file(path, npy_bytes(stored));
    case FileKind::pb: return os::write_file(path, pb_bytes(stored));
    case FileKind::text: return os::write_file(path, text_bytes(stored));
    case FileKind::raw: return os::write_file(path, stored.data.text());
    default:
      fail("{}: this type cannot be written. Choose .npy, .pb, .txt or .bin.", path.string());
  }
}

}  // namespace nngauge
