#include "accuracy/digits.h"

#include <fmt/core.h>

#include "accuracy/values.h"

namespace nngauge {
namespace {

// Half a unit of a value's last digit. %f keeps a number of decimals and %g of significant digits,
// and for either the coarser of the two is the one that holds.
class HalfUnit {
 public:
  explicit HalfUnit(const std::optional<Digits>& digits)
      : least_(digits ? 0.5 * std::pow(10.0, -digits->decimals) : 0),
        // So few come only from %f.
        share_(digits && digits->significant >= 3 ? 5 * std::pow(10.0, -digits->significant) : 0) {}

  double operator()(double value) const {
    if (share_ * std::abs(value) <= least_) return least_;
    // As a float, 0.01 is a little less than that.
    const double exponent = std::floor(std::log10(std::abs(value)) + 1e-7);
    return std::max(least_, share_ * std::pow(10.0, exponent));
  }

 private:
  double least_;
  double share_;
};

template <class Real>
Bytes moved_reference(const Aligned& pair) {
  const HalfUnit of_reference(pair.reference.digits);
  const HalfUnit of_output(pair.output.digits);
  std::vector<Real> values;
  values.reserve(value_count(pair.reference));
  for_each_place(pair, [&](double reference, double output) {
    if (std::isfinite(reference) && std::isfinite(output)) {
      const double open = of_reference(reference) + of_output(output);
      reference = std::clamp(output, reference - open, reference + open);
    }
    values.push_back(static_cast<Real>(reference));
  });
  return Bytes::own(std::move(values));
}

}  // namespace

std::optional<Aligned> beyond_digits(const Aligned& pair) {
  if (!pair.reference.digits && !pair.output.digits) return std::nullopt;
  TensorInfo info = pair.reference.info;
  info.quantisation.reset();
  if (info.dtype != DType::float64) info.dtype = DType::float32;
  const Bytes values =
      info.dtype == DType::float64 ? moved_reference<double>(pair) : moved_reference<float>(pair);
  return Aligned{{info, values}, pair.output};
}

std::string digits_text(const Aligned& pair) {
  const Digits digits = pair.reference.digits ? *pair.reference.digits : pair.output.digits.value();
  return fmt::format("{} decimals and {} significant digits", digits.decimals, digits.significant);
}

}  // namespace nngauge
