#include "tensor/files/signature.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>

#include "base/text.h"

namespace nngauge {
namespace {

using namespace std::string_view_literals;
using View = std::string_view;

bool has_at(View bytes, std::size_t at, View mark) {
  return at <= bytes.size() && bytes.substr(at).starts_with(mark);
}

// 0 past the end.
std::uint64_t number_at(View bytes, std::uint64_t at, std::size_t size, bool big_endian = false) {
  if (at > bytes.size() || size > bytes.size() - at) return 0;
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size; ++i)
    number = number << 8U | static_cast<std::uint8_t>(bytes[at + (big_endian ? i : size - 1 - i)]);
  return number;
}

bool is_riff(View bytes, View form) { return bytes.starts_with("RIFF") && has_at(bytes, 8, form); }

bool is_jpeg(View bytes) {
  if (!bytes.starts_with("\xFF\xD8\xFF")) return false;
  const std::uint64_t second_segment = 4 + number_at(bytes, 4, 2, true);
  return has_at(bytes, 6, "JFIF") || has_at(bytes, 6, "Exif") ||
         (has_at(bytes, second_segment, "\xFF") && bytes.ends_with("\xFF\xD9"));
}

bool is_bmp(View bytes) {
  const std::uint64_t header = number_at(bytes, 14, 4);
  return bytes.starts_with("BM") && number_at(bytes, 10, 4) >= 14 + header &&
         (header == 12 || header == 40 || header == 56 || header == 108 || header == 124);
}

// Its first directory starts with the width, or with one of the two tags before that.
bool is_tiff(View bytes) {
  if (bytes.starts_with("II+\0\x08\0\0\0"sv) || bytes.starts_with("MM\0+\0\x08\0\0"sv)) return true;
  const bool big_endian = bytes.starts_with("MM\0*"sv);
  if (!big_endian && !bytes.starts_with("II*\0"sv)) return false;
  const std::uint64_t tag = number_at(bytes, number_at(bytes, 4, 4, big_endian) + 2, 2, big_endian);
  return tag >= 254 && tag <= 256;
}

bool is_netpbm(View bytes) {
  if (bytes.size() < 10 || bytes[0] != 'P' || "123456fF"sv.find(bytes[1]) == View::npos)
    return false;
  return (bytes[2] == '\n' || bytes[2] == ' ') &&
         (has_at(bytes, 3, "# ") ||
          bytes.substr(3, 5).find_first_not_of("0123456789 \n") == View::npos);
}

bool is_gzip(View bytes) {
  if (!bytes.starts_with("\x1F\x8B\x08")) return false;
  constexpr int with_gzip_header = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, with_gzip_header) != Z_OK) return false;
  std::vector<Bytef> head(bytes.begin(),
                          bytes.begin() + std::min<std::ptrdiff_t>(std::ssize(bytes), 1 << 16));
  std::vector<Bytef> unpacked(4096);
  stream.next_in = head.data();
  stream.avail_in = static_cast<uInt>(head.size());
  stream.next_out = unpacked.data();
  stream.avail_out = static_cast<uInt>(unpacked.size());
  const int status = inflate(&stream, Z_NO_FLUSH);
  inflateEnd(&stream);
  return status == Z_STREAM_END || (status == Z_OK && stream.avail_out == 0);
}

bool is_zip(View bytes) {
  constexpr std::size_t tail = 1U << 16U;
  return bytes.starts_with("PK\x03\x04") &&
         bytes.find("PK\x05\x06", bytes.size() - std::min(bytes.size(), tail)) != View::npos;
}

// From protocol 4 on a frame follows, and before that a module's name, a list or a dict.
bool is_pickle(View bytes) {
  if (bytes.size() < 8 || bytes[0] != '\x80' || bytes[1] < 2 || bytes[1] > 5) return false;
  if (has_at(bytes, 2, "\x8A\x0A\x6C\xFC\x9C\x46")) return true;  // Old torch.save.
  if (!bytes.ends_with('.')) return false;
  if (bytes[1] >= 4) return bytes[2] == '\x95' && number_at(bytes, 3, 8) < bytes.size();
  return has_at(bytes, 2, "cnumpy") || has_at(bytes, 2, "ctorch") || has_at(bytes, 2, "]q\0"sv) ||
         has_at(bytes, 2, "}q\0"sv);
}

// A frame of layer III with an encoder's header, or a tag whose size leads to a frame.
bool is_mp3(View bytes) {
  const auto is_frame = [&](std::uint64_t at) {
    return (number_at(bytes, at, 2, true) & 0xFFE6U) == 0xFFE2U;
  };
  if (is_frame(0)) {
    const View head = bytes.substr(0, 64);
    return head.find("Xing\0\0\0"sv) != View::npos || head.find("Info\0\0\0"sv) != View::npos;
  }
  if (!bytes.starts_with("ID3") || bytes.size() < 12 || bytes[3] < 2 || bytes[3] > 4) return false;
  std::uint64_t size = 0;
  for (std::size_t at = 6; at < 10; ++at) size = size << 7U | number_at(bytes, at, 1);
  return is_frame(10 + size);
}

bool has_brand(View bytes, std::initializer_list<View> brands) {
  return bytes.starts_with("\0\0"sv) && has_at(bytes, 4, "ftyp") &&
         std::any_of(brands.begin(), brands.end(),
                     [&](View brand) { return has_at(bytes, 8, brand); });
}

struct Known {
  Format format;
  bool (*is_in)(View bytes);  // Null where only the extension tells.
};

constexpr View as_picture = "Save it as PNG";
constexpr View as_sound = "Save it as WAV";
constexpr View as_frames = "Save its frames as pictures in a folder";
constexpr View as_array = "Load it in Python, and save the tensor with numpy.save";
constexpr View unpack_it = "Unpack it";
constexpr View as_tensor = "Name a tensor file";

// clang-format off
constexpr auto known = std::to_array<Known>({
    {{"a NumPy file", "", " .npy "}, [](View b) { return b.starts_with("\x93NUMPY"); }},
    {{"a PNG picture", "", " .png "}, [](View b) { return b.starts_with("\x89PNG\r\n\x1A\n"); }},
    {{"a JPEG picture", "", " .jpg .jpeg .jpe .jfif "}, is_jpeg},
    {{"a BMP picture", "", " .bmp "}, is_bmp},
    {{"a WebP picture", "", " .webp "}, [](View b) { return is_riff(b, "WEBP"); }},
    {{"a TIFF picture", as_picture, " .tif .tiff .dng "}, is_tiff},
    {{"a GIF picture", as_picture, " .gif "}, [](View b) { return b.starts_with("GIF87a") || b.starts_with("GIF89a"); }},
    {{"a HEIF picture", as_picture, " .heic .heif "}, [](View b) { return has_brand(b, {"hei", "hev", "mif1"}); }},
    {{"an AVIF picture", as_picture, " .avif "}, [](View b) { return has_brand(b, {"avi"}); }},
    {{"a JPEG 2000 picture", as_picture, " .jp2 .j2k "}, [](View b) { return b.starts_with("\0\0\0\x0CjP  "sv); }},
    {{"a JPEG XL picture", as_picture, " .jxl "}, [](View b) { return b.starts_with("\0\0\0\x0CJXL "sv); }},
    {{"a Netpbm picture", as_picture, " .ppm .pgm .pbm .pnm .pfm "}, is_netpbm},
    {{"an OpenEXR picture", as_array, " .exr "}, nullptr},
    {{"a DICOM picture", as_array, " .dcm "}, [](View b) { return has_at(b, 128, "DICM\x02\0"sv); }},
    {{"a picture of another format", as_picture, " .tga .ico .psd .svg .hdr "}, nullptr},
    {{"a WAV sound", "", " .wav "}, [](View b) { return is_riff(b, "WAVE"); }},
    {{"a FLAC sound", "", " .flac "}, [](View b) { return b.starts_with("fLaC") && has_at(b, 5, "\0\0\x22"sv); }},
    {{"an Ogg sound", as_sound, " .ogg .opus "}, [](View b) { return b.starts_with("OggS\0\x02"sv); }},
    {{"an MP3 sound", as_sound, " .mp3 "}, is_mp3},
    {{"an AIFF sound", as_sound, " .aif .aiff "}, [](View b) { return b.starts_with("FORM") && has_at(b, 8, "AIF"); }},
    {{"an AAC sound", as_sound, " .aac .m4a "}, [](View b) { return has_brand(b, {"M4A"}); }},
    {{"an MP4 video", as_frames, " .mp4 .mov "}, [](View b) { return has_brand(b, {""}); }},
    {{"an AVI video", as_frames, " .avi "}, [](View b) { return is_riff(b, "AVI "); }},
    {{"a Matroska video", as_frames, " .mkv .webm "}, [](View b) { return b.starts_with("\x1A\x45\xDF\xA3") && b.substr(0, 16).find("\x42\x86\x81") != View::npos; }},
    {{"a PyTorch file", as_array, " .pt .pth .ckpt "}, [](View b) { return is_zip(b) && b.substr(0, 300).find("data.pkl") != View::npos; }},
    {{"a Python pickle", as_array, " .pkl .pickle "}, is_pickle},
    {{"a safetensors file", as_array, " .safetensors "}, [](View b) { return has_at(b, 8, "{\"") && number_at(b, 0, 8) > 8 && number_at(b, 0, 8) < b.size(); }},
    {{"a MATLAB file", as_array, " .mat "}, [](View b) { return b.starts_with("MATLAB "); }},
    {{"an HDF5 file", as_array, " .h5 .hdf5 "}, [](View b) { return b.starts_with("\x89HDF\r\n\x1A\n"); }},
    {{"a Parquet table", as_array, " .parquet "}, [](View b) { return b.starts_with("PAR1\x15") && b.ends_with("PAR1"); }},
    {{"a TFRecord file", as_array, " .tfrecord "}, nullptr},
    {{"a NumPy archive", "", " .npz "}, [](View b) { return is_zip(b) && has_at(b, 26 + number_at(b, 26, 2), ".npy"); }},
    {{"a spreadsheet", "Save it as CSV", " .xlsx .xls .ods "}, [](View b) { return is_zip(b) && b.substr(0, 8192).find("xl/") != View::npos; }},
    {{"an Office document", "Save its numbers as CSV", " .doc .docx "}, [](View b) { return b.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"); }},
    {{"a ZIP archive", unpack_it, " .zip "}, is_zip},
    {{"a gzip archive", unpack_it, " .gz .tgz "}, is_gzip},
    {{"a bzip2 archive", unpack_it, " .bz2 "}, [](View b) { return b.starts_with("BZh") && has_at(b, 4, "1AY&SY"); }},
    {{"an xz archive", unpack_it, " .xz "}, [](View b) { return b.starts_with("\xFD" "7zXZ\0"sv); }},
    {{"a Zstandard archive", unpack_it, " .zst "}, nullptr},
    {{"a 7-Zip archive", unpack_it, " .7z "}, [](View b) { return b.starts_with("7z\xBC\xAF\x27\x1C"); }},
    {{"a RAR archive", unpack_it, " .rar "}, [](View b) { return b.starts_with("Rar!\x1A\x07"); }},
    {{"a tar archive", unpack_it, " .tar "}, [](View b) { return has_at(b, 257, "ustar"); }},
    {{"a JSON file", "If it is one list of numbers, name it .txt", " .json .jsonl "}, nullptr},
    {{"a PDF document", as_tensor, " .pdf "}, [](View b) { return b.starts_with("%PDF-1.") || b.starts_with("%PDF-2."); }},
    {{"a text document", as_tensor, " .md .html .xml .yaml .yml .py "}, nullptr},
    {{"a model", as_tensor, " .onnx .ort .tflite .mnn .ms .mindir .om .param .gguf "}, [](View b) { return has_at(b, 2, "\0\0TFL3"sv) || b.starts_with("7767517\n"); }},
    {{"a Git LFS pointer", "Fetch the file with git lfs pull", ""}, [](View b) { return b.starts_with("version https://git-lfs"); }},
});
// clang-format on

// Every second byte is 0, after the mark of either byte order.
std::optional<std::string> narrowed(View bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return std::nullopt;
  std::string text;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    if (bytes[little_endian ? at + 1 : at] != 0) return std::nullopt;
    text += bytes[little_endian ? at : at + 1];
  }
  return text;
}

}  // namespace

std::optional<Format> unread_format(std::string_view extension) {
  const std::string spaced = " " + std::string(extension) + " ";
  for (const Known& one : known) {
    if (!one.format.cure.empty() && one.format.extensions.find(spaced) != View::npos)
      return one.format;
  }
  return std::nullopt;
}

std::optional<Format> format_in(std::string_view bytes) {
  for (const Known& one : known) {
    if (one.is_in != nullptr && one.is_in(bytes)) return one.format;
  }
  return std::nullopt;
}

bool looks_like_text(std::string_view bytes, bool or_words) {
  bytes = bytes.substr(0, 4096);
  const std::optional<std::string> from_utf16 = narrowed(bytes);
  if (from_utf16) bytes = *from_utf16;
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const auto is_printable = [](char c) {
    return (c >= ' ' && c <= '~') || "\t\r\n"sv.find(c) != View::npos;
  };
  if (bytes.size() < 8 || !std::all_of(bytes.begin(), bytes.end(), is_printable)) return false;
  // The bytes of a constant may be printable by chance, but they are few.
  const std::size_t different = std::set(bytes.begin(), bytes.end()).size();
  if (bytes.find_first_not_of("0123456789.+-eE,;[] \t\r\n") == View::npos) {
    return std::any_of(bytes.begin(), bytes.end(), is_digit) &&
           bytes.find_first_of(",; \t\n") != View::npos &&
           (different >= 4 || bytes.ends_with('\n'));
  }
  return or_words && different >= 8 && bytes.size() >= (bytes.find('\n') != View::npos ? 16U : 32U);
}

}  // namespace nngauge
