#include "inputs/tensor_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "inputs/sound.h"
#include "os/files.h"
#include "os/job_files.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/files/npy.h"
#include "tensor/files/npz.h"
#include "tensor/files/pb.h"
#include "tensor/files/raw.h"
#include "tensor/files/signature.h"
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
    {".jpe", FileKind::image},
    {".jfif", FileKind::image},
    {".bmp", FileKind::image},
    {".webp", FileKind::image},
    // These are refused, but as samples they must not be passed over like a stray file.
    {".tif", FileKind::image},
    {".tiff", FileKind::image},
    {".gif", FileKind::image},
    {".heic", FileKind::image},
    {".avif", FileKind::image},
    {".wav", FileKind::sound},
    {".flac", FileKind::sound},
    // And so are these.
    {".mp3", FileKind::sound},
    {".ogg", FileKind::sound},
    {".opus", FileKind::sound},
    {".m4a", FileKind::sound},
    {".txt", FileKind::text},
    {".csv", FileKind::text},
    {".tsv", FileKind::text},
    {".log", FileKind::text},
    {".bin", FileKind::raw},
    {".raw", FileKind::raw},
});

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

FileKind kind_of(const fs::path& path) { return known_kind(path).value_or(FileKind::raw); }

// A file of another format is refused by that format's name. Raw values can be anything, so for
// them the content is looked at first, and for the others once their reader has failed.
template <class Parse>
auto parse_file(const fs::path& path, const Parse& parse) {
  const Bytes bytes = os::map_input(path);
  if (kind_of(path) == FileKind::raw) refuse_other_format(path, bytes);
  try {
    return parse(bytes);
  } catch (const UserError& error) {
    refuse_other_format(path, bytes);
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
  // A tensor of bytes may well hold what reads as text.
  const bool of_bytes = element_size(wanted.dtype) == 1;
  const bool fits = is_static(wanted) && bytes.size() == byte_size(wanted);
  if (!(of_bytes && fits) && looks_like_text(bytes.text(), !of_bytes))
    fail("it holds text, not raw values. Name it .txt");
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
  TextValues text =
      parse_text(bytes.text(), wanted.quantisation ? DType::float32 : wanted.dtype,
                 is_static(wanted) ? std::optional(element_count(wanted.shape)) : std::nullopt);
  if (!text.doubt.empty()) throw UserError(text.doubt);
  const std::size_t count = value_count(text.values);
  const auto info = shaped_for(count, wanted);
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
  if (!text.forms.empty())
    notes.emplace_back(
        fmt::format("'{}': the text is read with {}", wanted.name, join(text.forms, " and ")));
  Tensor tensor{*info, text.values.data, text.values.digits};
  tensor.info.dtype = text.values.info.dtype;
  tensor.info.quantisation.reset();
  if (wanted.quantisation) take_as_stored_if_so(tensor, *info, notes);
  return tensor;
}

template <class Level>
Tensor tensor_of(Raster<Level> image) {
  const TensorInfo info{.dtype = sizeof(Level) == 1 ? DType::uint8 : DType::uint16,
                        .shape = {image.height, image.width, image.channels},
                        .layout = Layout::nhwc};
  return {info, Bytes::own(std::move(image.pixels))};
}

}  // namespace

std::optional<FileKind> known_kind(const fs::path& path) {
  const std::string extension = extension_of(path);
  for (const auto& [name, kind] : extensions) {
    if (name == extension) return kind;
  }
  return std::nullopt;
}

bool states_type(const fs::path& path) {
  return kind_of(path) != FileKind::text && kind_of(path) != FileKind::raw;
}

std::vector<Tensor> read_typed(const fs::path& path) {
  Notes unused;
  return read_typed(path, unused);
}

std::vector<Tensor> read_typed(const fs::path& path, Notes& notes) {
  switch (kind_of(path)) {
    case FileKind::npy: return {parse_file(path, parse_npy)};
    case FileKind::npz: return parse_file(path, parse_npz);
    case FileKind::pb: return {parse_file(path, parse_pb)};
    case FileKind::image: {
      Decoded decoded = read_image(path, 3);
      if (decoded.orientation != 1)
        notes.emplace_back(path.string() + ": " + turning_step(decoded));
      return {std::visit([](auto& image) { return tensor_of(std::move(image)); }, decoded.image)};
    }
    case FileKind::sound: {
      const Sound sound(path, {.ranked = false}, std::nullopt);
      notes.emplace_back(path.string() + ": " + sound.steps());
      return {sound.whole()};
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
  const std::vector<Tensor> tensors = read_typed(path, notes);
  for (const Tensor& tensor : tensors) {
    if (tensors.size() == 1 || tensor.info.name == wanted.name) return tensor;
  }
  fail("{}: it has no array '{}'; it has {}. Save the array under that name, or alone.",
       path.string(), wanted.name, quoted_names(infos_of(tensors)));
}

Decoded read_image(const fs::path& path, int channels) {
  return parse_file(path, [&](const Bytes& bytes) { return parse_image(bytes, channels); });
}

std::string turning_step(const Decoded& picture) {
  return fmt::format("turned upright as its EXIF orientation of {} says", picture.orientation);
}

void refuse_other_format(const fs::path& path, const Bytes& bytes) {
  std::optional<Format> format = format_in(bytes.text());
  if (!format) format = unread_format(extension_of(path));
  if (!format) return;
  if (!format->cure.empty())
    fail("{}: it is {}, which is not read as a tensor. {}.", path.string(), format->name,
         format->cure);
  const std::string extension(format->first_extension());
  if (kind_of("file" + extension) != kind_of(path))
    fail("{}: it is {}. Name it {}.", path.string(), format->name, extension);
}

void check_readable(const fs::path& path) {
  if (kind_of(path) == FileKind::image) return parse_file(path, check_image);
  if (kind_of(path) == FileKind::sound) {
    sound_format(path);
    return;
  }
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
    default: break;
  }
  if (kind_of(path) != FileKind::raw || unread_format(extension_of(path)))
    fail("{}: this type cannot be written. Choose .npy, .pb, .txt or .bin.", path.string());
  os::write_file(path, stored.data.text());
}

}  // namespace nngauge
