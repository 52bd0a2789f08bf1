#include "result/result.h"

namespace nngauge {
namespace {

template <class Base, class R>
Base* base_of_findings(R& result) {
  const auto as_base = []<class T>(T& findings) -> Base* {
    if constexpr (std::is_base_of_v<Base, T>) return &findings;
    return nullptr;
  };
  return std::visit(as_base, result.findings);
}

}  // namespace

const Run* run_of(const Result& result) { return base_of_findings<const Run>(result); }
Run* run_of(Result& result) { return base_of_findings<Run>(result); }

const std::vector<Result>& inner_results(const Result& result) {
  static const std::vector<Result> none;
  const auto* const several = std::get_if<SideBySide>(&result.findings);
  return several != nullptr ? several->results : none;
}

std::string label_of(const Result& result) {
  if (result.file && result.on) return *result.file + " (" + *result.on + ")";
  return result.file.value_or(result.on.value_or(""));
}

std::string operand_letter(std::size_t place) {
  if (place == 0) return "REF";
  return place <= 26 ? std::string(1, static_cast<char>('A' + place - 1)) : std::to_string(place);
}

std::string layer_text(const LayerName& layer) {
  const std::string node =
      layer.operator_name == layer.tensor ? "" : " '" + layer.operator_name + "'";
  return "'" + layer.tensor + "' (" + layer.type + node + ")";
}

}  // namespace nngauge
