#include <algorithm>

#include "base/text.h"
#include "result/result.h"

namespace nngauge {

std::optional<double> largest_error(const Case& item) {
  std::optional<double> error;
  if (!item.accuracy) return error;
  for (const OutputAccuracy& output : item.accuracy->outputs)
    error = std::max(error, output.rel_l2);
  return error;
}

std::string label_of(const Result& result) {
  if (result.file && result.on) return *result.file + " (" + *result.on + ")";
  return result.file.value_or(result.on.value_or(""));
}

bool all_is_well(const Result& result) {
  if (!result.failures.empty()) return false;
  if (!std::all_of(result.results.begin(), result.results.end(), all_is_well)) return false;
  // A search drops what is wrong.
  if (result.tuning) return result.tuning->best.has_value();
  if (result.run) {
    const auto any = [&](Status status) {
      return std::any_of(result.run->cases.begin(), result.run->cases.end(),
                         [&](const Case& item) { return item.status == status; });
    };
    if (const auto& gate = result.gate) {
      const auto worst = gate->strict ? GateVerdict::pass : GateVerdict::inconclusive;
      return gate->verdict <= worst && any(Status::ok) && !any(Status::error);
    }
    return any(Status::ok) && !any(Status::inaccurate) && !any(Status::error);
  }
  const auto passes = [](const Accuracy& accuracy) { return accuracy.verdict == Verdict::pass; };
  if (result.divergence) return !result.divergence->first && passes(result.divergence->accuracy);
  if (result.comparison) {
    const auto& comparisons = result.comparison->comparisons;
    return std::all_of(comparisons.begin(), comparisons.end(), passes);
  }
  if (!result.doctor) return true;
  for (const RuntimeInfo& runtime : result.doctor->runtimes) {
    for (const auto& [check, outcome] : runtime.self_test) {
      if (outcome.starts_with("fail")) return false;
    }
  }
  return true;
}

std::vector<std::string> errors_in(const Result& result) {
  std::vector<std::string> errors = result.failures;
  for (const Result& inner : result.results) {
    for (const std::string& error : errors_in(inner))
      errors.push_back(label_of(inner) + ": " + error);
  }
  if (!result.run || (result.tuning && result.tuning->best)) return errors;
  for (const Case& item : result.run->cases) {
    if (item.error) add_once(errors, item.model + ": " + *item.error);
  }
  return errors;
}

}  // namespace nngauge
