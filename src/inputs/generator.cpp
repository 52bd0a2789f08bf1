#include "inputs/generator.h"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "inputs/fit.h"
#include "tensor/arrange.h"
#include "tensor/convert.h"
#include "tensor/files/text.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

constexpr double max_bound = 0x1p52;

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* const end = std::to_address(text.end());
  const auto result = fast_float::from_chars(std::to_address(text.begin()), end, value);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

// SplitMix64 (Steele, Lea and Flood, 2014). The standard's distributions differ between libraries.
class Random {
 public:
  Random(std::uint64_t seed, std::size_t stream) : state_(mix(mix(seed) + stream)) {}
  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EB;
    return z ^ (z >> 31U);
  }
  std::uint64_t state_;
};

Tensor real_noise(const TensorInfo& info, double low, double high, Random random) {
  std::vector<float> values(element_count(info.shape));
  for (float& value : values) {
    const double unit = static_cast<double>(random.next() >> 40U) * 0x1p-24;
    value = static_cast<float>(std::fma(unit, high - low, low));
  }
  return {{.dtype = DType::float32, .shape = info.shape}, Bytes::own(std::move(values))};
}

Tensor integer_noise(const TensorInfo& info, double low, double high, Random random) {
  const std::vector bounds{low, high};
  if (!as_integers({{.dtype = DType::float64, .shape = {2}}, Bytes::own(bounds)}, info.dtype)) {
    fail("random:{}:{}: '{}' is {}, so the bounds must be whole numbers in its range.", low, high,
         info.name, name_of(info.dtype));
  }
  const auto choices = static_cast<std::uint64_t>(high - low) + 1;
  std::vector<std::int64_t> values(element_count(info.shape));
  for (std::int64_t& value : values) {
    value = static_cast<std::int64_t>(low) + static_cast<std::int64_t>(random.next() % choices);
  }
  const Tensor wide{{.dtype = DType::int64, .shape = info.shape}, Bytes::own(std::move(values))};
  return {info, cast(wide, info.dtype).data};
}

// Bytes are pixels or quantised values. Wider integers may index a table, where 0 and 1 are safe.
std::pair<double, double> default_range(const TensorInfo& info) {
  if (info.dtype == DType::uint8) return {0, 255};
  if (info.dtype == DType::int8) return {-128, 127};
  if (info.dtype == DType::int16 && info.quantisation) return {-32768, 32767};
  return {0, 1};
}

Generated noise(const Generator& generator, const TensorInfo& wanted, std::uint64_t seed,
                std::size_t stream) {
  const auto [low, high] = generator.range.value_or(default_range(wanted));
  const bool real =
      is_float(wanted.dtype) || (wanted.quantisation && (generator.range || high == 1));
  const auto draw = real ? real_noise : integer_noise;
  Tensor tensor = draw(channels_first(wanted), low, high, Random(seed, stream));
  if (picture_layout(wanted) == Layout::nhwc) {
    const auto channels = static_cast<std::size_t>(wanted.shape[3]);
    tensor.data = transpose(tensor, {channels, element_count({wanted.shape[1], wanted.shape[2]})});
  }
  tensor.info.shape = wanted.shape;
  tensor.info.layout = wanted.layout;
  return {tensor, fmt::format("{} from {} to {} (seed {})", real ? "noise" : "random integers", low,
                              high, seed)};
}

Generated constant(const std::string& text, TensorInfo info) {
  const bool real = is_float(info.dtype) || info.quantisation;
  Tensor one;
  try {
    one = parse_text(text, info.quantisation ? DType::float32 : info.dtype).values;
  } catch (const UserError&) {
    one = {};
  }
  if (value_count(one) != 1) {
    fail("const:{}: '{}' is {}, which cannot hold that. Give {} in its range.", text, info.name,
         name_of(info.dtype), real ? "a number" : "a whole number");
  }
  const std::size_t count = element_count(info.shape);
  std::vector<std::byte> bytes;
  bytes.reserve(count * one.data.size());
  for (std::size_t i = 0; i < count; ++i) {
    bytes.insert(bytes.end(), one.data.span().begin(), one.data.span().end());
  }
  info.dtype = one.info.dtype;
  info.quantisation.reset();
  return {{info, Bytes::own(std::move(bytes))},
          fmt::format("the constant {}{}", text,
                      count > 1 ? ", which cannot reveal a layout mistake" : "")};
}

}  // namespace

std::optional<Generator> parse_generator(std::string_view text) {
  const auto pieces = split(text, ':');
  const std::string word = lower_case(pieces[0]);
  if (word == "const" && pieces.size() > 1) {
    const std::string value = lower_case(pieces[1]);
    if (pieces.size() > 2 || (!parse_real(value) && value != "true" && value != "false")) {
      fail(Code::bad_constant, {{"value", std::string(text)}});
    }
    return Generator{.constant = value};
  }
  if (word != "random") return std::nullopt;
  if (pieces.size() == 1) return Generator{};
  const auto low = parse_real(pieces[1]);
  const auto high = parse_real(pieces.back());
  const bool ordered = low && high && -max_bound <= *low && *low <= *high && *high <= max_bound;
  if (pieces.size() != 3 || !ordered) {
    fail(Code::bad_range, {{"value", std::string(text)}});
  }
  return Generator{.range = std::pair(*low, *high)};
}

Generated generate(const Generator& generator, const TensorInfo& wanted, std::uint64_t seed,
                   std::size_t stream) {
  if (element_count(wanted.shape) > max_generated_values) {
    fail("'{}': the shape {} is past the limit of {} generated values. Choose a smaller --shape.",
         wanted.name, shape_text(wanted.shape), max_generated_values);
  }
  return generator.constant ? constant(*generator.constant, wanted)
                            : noise(generator, wanted, seed, stream);
}

}  // namespace nngauge
