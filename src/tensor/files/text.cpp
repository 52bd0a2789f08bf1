#include "tensor/files/text.h"

#include <algorithm>
#include <future>
#include <thread>

#include "tensor/convert.h"
#include "tensor/files/text_marks.h"
#include "tensor/files/text_scanner.h"
#include "tensor/files/text_title.h"

namespace nngauge {
namespace {

using text::Piece;
using text::Scanner;

// Scans the text on all cores. It gives nothing for a small text, and for one with an error or an
// oddity, since only a scan from the start can give that one's line.
template <class T>
std::optional<Piece<T>> scan_in_pieces(std::string_view text, DType dtype, std::size_t first_line) {
  constexpr std::size_t min_piece_bytes = 1U << 20U;
  const std::size_t count =
      std::min<std::size_t>(std::thread::hardware_concurrency(), text.size() / min_piece_bytes);
  if (count < 2 || text.size() > max_elements) return std::nullopt;
  const std::size_t whole_size = text.size();
  std::vector<std::future<Piece<T>>> scans;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find('\n', whole_size / count), text.size() - 1) + 1;
    const bool is_first = scans.empty();
    scans.push_back(std::async(std::launch::async, [=, lines = text.substr(0, size)] {
      return Scanner<T>(lines, dtype, is_first ? first_line : 1, is_first ? whole_size : size)
          .scan();
    }));
    text.remove_prefix(size);
  }
  try {
    Piece<T> all = scans.front().get();
    for (auto& scan : std::span(scans).subspan(1)) {
      const Piece<T> piece = scan.get();
      if (piece.bracketed > 0) return std::nullopt;
      all.values.insert(all.values.end(), piece.values.begin(), piece.values.end());
      if (!piece.values.empty()) all.last_line = all.breaks + piece.last_line;
      all.breaks += piece.breaks;
      all.has_marks |= piece.has_marks;
      all.digits.add(piece.digits);
    }
    return all;
  } catch (const UserError&) {
    return std::nullopt;
  }
}

struct Scanned {
  TextValues result;
  bool has_marks = false;
};

template <class T>
Scanned scan_as(std::string_view text, DType dtype, std::size_t first_line) {
  std::optional<Piece<T>> pieces = scan_in_pieces<T>(text, dtype, first_line);
  Piece<T> all =
      pieces ? std::move(*pieces) : Scanner<T>(text, dtype, first_line, text.size()).scan();
  Scanned scanned{{.last_line = all.last_line}, all.has_marks};
  if (all.bracketed > 0) {
    // Brackets are signs only where some values have none, and no value has a minus.
    const auto negatives = static_cast<std::size_t>(
        std::count_if(all.values.begin(), all.values.end(), [](T value) { return value < T{0}; }));
    if (negatives > all.bracketed || all.bracketed == all.values.size())
      text::refuse_bracketed(all.bracketed_line);
    scanned.result.forms.emplace_back("negative numbers in brackets");
  }
  const TensorInfo info{.dtype = dtype, .shape = {std::ssize(all.values)}};
  scanned.result.values = {info, Bytes::own(std::move(all.values)), all.digits.rounding()};
  return scanned;
}

Scanned scan(std::string_view text, DType wide, std::size_t first_line) {
  switch (wide) {
    case DType::float32: return scan_as<float>(text, wide, first_line);
    case DType::float64: return scan_as<double>(text, wide, first_line);
    case DType::uint64: return scan_as<std::uint64_t>(text, wide, first_line);
    default: return scan_as<std::int64_t>(text, wide, first_line);
  }
}

// The values below the title, with what it takes to read them.
struct Body {
  std::string_view text;
  DType wide;
  std::size_t first_line;
  std::optional<std::size_t> needed;
};

TextValues read_as(const text::Reading& reading, const Body& body,
                   const std::optional<TextValues>& as_written) {
  const std::string_view text = reading.text ? *reading.text : body.text;
  TextValues result =
      as_written && !reading.text ? *as_written : scan(text, body.wide, body.first_line).result;
  if (!reading.step.empty()) result.forms.push_back(reading.step);
  if (value_count(result.values) == body.needed) return result;
  if (const auto gap = text::line_with_gap(text)) {
    result.doubt =
        fmt::format("line {}: a cell is empty. Put a number there", body.first_line + *gap - 1);
  }
  return result;
}

// The only reading that gives numbers, or else the only one that gives as many as are needed.
TextValues choose_reading(const Body& body, const std::optional<TextValues>& as_written) {
  const text::Readings readings = text::readings_of(body.text);
  const std::string place = fmt::format("line {}: {:?}", body.first_line + readings.line - 1,
                                        readings.first.substr(0, 40));
  if (readings.all.empty())
    fail("{} has a comma, and other numbers have another decimal mark. Write points", place);
  std::vector<TextValues> read;
  for (const text::Reading& reading : readings.all) {
    try {
      read.push_back(read_as(reading, body, as_written));
    } catch (const UserError&) {
      if (read.empty() && &reading == &readings.all.back()) throw;
    }
  }
  if (read.size() == 1) return read[0];
  const auto fits = [&](const TextValues& one) { return value_count(one.values) == body.needed; };
  if (std::count_if(read.begin(), read.end(), fits) == 1)
    return *std::find_if(read.begin(), read.end(), fits);
  std::vector<std::string> ways;
  ways.reserve(read.size());
  for (const TextValues& one : read) {
    ways.push_back(fmt::format("{} values {}", value_count(one.values),
                               one.forms.empty() ? "as written" : "with " + one.forms.back()));
  }
  read[0].doubt = fmt::format(
      "{} leaves open how to read it: {}{}. Write decimal points, nothing between thousands, and a "
      "comma and a space between values",
      place, join(ways, ", or "), body.needed ? fmt::format("; {} are needed", *body.needed) : "");
  return read[0];
}

TextValues read_body(Body body) {
  std::optional<Scanned> scanned;
  try {
    scanned = scan(body.text, body.wide, body.first_line);
  } catch (const UserError&) {
    const std::string plain = text::plain_characters(body.text);
    body.text = plain;
    return choose_reading(body, std::nullopt);
  }
  return scanned->has_marks ? choose_reading(body, scanned->result) : scanned->result;
}

DType wide_type(DType dtype) {
  if (dtype == DType::float64 || dtype == DType::uint64) return dtype;
  return is_float(dtype) ? DType::float32 : DType::int64;
}

template <class T>
std::string lines_of(const Tensor& tensor) {
  std::string text;
  for (const T value : tensor.values<T>()) fmt::format_to(std::back_inserter(text), "{}\n", value);
  return text;
}

}  // namespace

TextValues parse_text(std::string_view text, DType dtype, std::optional<std::size_t> needed) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.substr(0, 256).find('\0') != std::string_view::npos) {
    fail("it is binary or UTF-16, not plain text. Save it as UTF-8, or name raw data .bin");
  }
  const text::Title title = text::find_title(text);
  TextValues result =
      read_body({text.substr(title.bytes), wide_type(dtype), title.breaks + 1, needed});
  result.title_line = title.last_line;
  return result;
}

std::string text_bytes(const Tensor& tensor) {
  const Tensor wide = cast(tensor, wide_type(tensor.info.dtype));
  switch (wide.info.dtype) {
    case DType::float32: return lines_of<float>(wide);
    case DType::float64: return lines_of<double>(wide);
    case DType::uint64: return lines_of<std::uint64_t>(wide);
    default: return lines_of<std::int64_t>(wide);
  }
}

}  // namespace nngauge
