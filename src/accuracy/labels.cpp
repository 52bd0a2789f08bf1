#include "accuracy/labels.h"

#include <map>

#include "accuracy/values.h"

namespace nngauge {
namespace {

constexpr std::size_t chunk_size = 1024;

bool is_64_bit_integer(const Tensor& tensor) {
  return tensor.info.dtype == DType::int64 || tensor.info.dtype == DType::uint64;
}

// Of those that lose most, the largest. More values than classes can have are pixels or indexes.
std::optional<LostClass> lost_class(const Aligned& pair) {
  constexpr std::size_t max_classes = 200;
  constexpr std::size_t min_places = 4;
  std::map<double, LostClass> classes;
  auto last = classes.end();
  for_each_place(pair, [&](double reference, double output) {
    if (classes.size() > max_classes) return;
    if (last == classes.end() || last->first != reference)
      last = classes.try_emplace(reference).first;
    ++last->second.places;
    if (output == reference) ++last->second.kept;
  });
  std::optional<LostClass> lost;
  for (const auto& [label, counts] : classes) {
    // The edge of a small region may move by half of its places.
    const bool is_lost =
        counts.places >= min_places &&
        (counts.kept == 0 || (counts.places >= 64 && 2 * counts.kept < counts.places));
    if (is_lost && std::abs(label) < 0x1p53 && (!lost || counts.places > lost->places))
      lost = {static_cast<std::int64_t>(label), counts.places, counts.kept};
  }
  return classes.size() <= max_classes ? lost : std::nullopt;
}

}  // namespace

std::optional<Matches> count_matches(const Aligned& pair) {
  const TensorInfo& a = pair.reference.info;
  const TensorInfo& b = pair.output.info;
  if (a.quantisation || b.quantisation || (is_float(a.dtype) && is_float(b.dtype))) {
    return std::nullopt;
  }
  // Equal doubles settle sign and size, and equal bits then settle what doubles round away.
  const bool wide = is_64_bit_integer(pair.reference) && is_64_bit_integer(pair.output);
  const auto same_bits = [&](std::size_t i) {
    return pair.reference.values<std::uint64_t>()[i] == pair.output.values<std::uint64_t>()[i];
  };
  Matches matches{value_count(pair.reference)};
  std::array<double, chunk_size> reference{};
  std::array<double, chunk_size> output{};
  for (std::size_t first = 0; first < matches.count; first += chunk_size) {
    const std::size_t count = std::min(chunk_size, matches.count - first);
    read_values(pair.reference, first, std::span(reference.data(), count));
    read_values(pair.output, first, std::span(output.data(), count));
    for (std::size_t i = 0; i < count; ++i) {
      if (reference[i] == output[i] && (!wide || same_bits(first + i))) continue;
      if (std::trunc(reference[i]) != reference[i] || std::trunc(output[i]) != output[i]) {
        return std::nullopt;
      }
      if (matches.different++ == 0) matches.first_different = first + i;
    }
  }
  if (matches.different > 0) matches.lost_class = lost_class(pair);
  return matches;
}

}  // namespace nngauge
