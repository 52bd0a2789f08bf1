#include "accuracy/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "accuracy/scan.h"
#include "base/text.h"

namespace nngauge {

Accuracy judge(const std::vector<Tensor>& references, const std::vector<Tensor>& outputs,
               const Judging& judging) {
  const Pairing pairing =
      pair_tensors(infos_of(outputs), infos_of(references), judging.map, "output");
  Accuracy accuracy{.precision = judging.precision,
                    .notes = pairing.steps,
                    .limits = limits_for(judging.precision, judging.limits)};
  for (const TensorPair pair : pairing.pairs) {
    accuracy.outputs.push_back(
        judge_output(references[pair.reference], outputs[pair.own], judging, accuracy.notes));
  }

  for (const std::size_t index : pairing.unpaired_references) {
    const TensorInfo& info = references[index].info;
    const std::string lack =
        fmt::format("no output has the name or shape of the reference's '{}' {}", info.name,
                    shape_text(info.shape));
    if (judging.partial && !pairing.pairs.empty()) {
      accuracy.notes.push_back(lack + ", so it is not used");
    } else {
      accuracy.outputs.push_back(
          {.name = info.name,
           .reference = info.name,
           .reason = fmt::format(
               "It is missing: {}. If one is meant to be it, say which with --map.", lack)});
    }
  }
  for (const std::size_t index : pairing.unpaired_own) {
    accuracy.notes.push_back(fmt::format("output '{}' has no reference, so it is not checked",
                                         outputs[index].info.name));
    if (const auto note = non_finite_outputs({outputs[index]})) accuracy.notes.push_back(*note);
  }

  if (accuracy.outputs.empty()) accuracy.notes.emplace_back("the reference has no output to check");
  const auto passed = [](const OutputAccuracy& output) { return output.verdict == Verdict::pass; };
  if (!accuracy.outputs.empty() &&
      std::all_of(accuracy.outputs.begin(), accuracy.outputs.end(), passed)) {
    accuracy.verdict = Verdict::pass;
  }
  return accuracy;
}

std::optional<std::string> output_drift(const std::vector<Tensor>& first,
                                        const std::vector<Tensor>& last) {
  std::vector<std::string> drifted;
  for (std::size_t i = 0; i < std::min(first.size(), last.size()); ++i) {
    if (first[i].info == last[i].info && first[i].data.text() == last[i].data.text()) continue;
    std::vector<std::string> ignored;
    const OutputAccuracy change = judge_output(first[i], last[i], {.plots = false}, ignored);
    if (change.verdict == Verdict::pass) continue;
    const std::string size =
        change.rel_l2 ? fmt::format(" (relative L2 {:.3g})", *change.rel_l2) : "";
    drifted.push_back(fmt::format("'{}'{}", change.name, size));
  }
  if (drifted.empty()) return std::nullopt;
  return fmt::format(
      "outputs drift: for the same input, the last inference differs from the first in {}. The "
      "model keeps state or draws random numbers, or the runtime overwrites memory that it needs",
      join(drifted, ", "));
}

std::optional<std::string> non_finite_outputs(const std::vector<Tensor>& outputs) {
  std::vector<std::string> found;
  for (const Tensor& output : outputs) {
    if (!is_float(output.info.dtype)) continue;
    const Scan scanned = scan(output, output);
    const NonFinite& counts = scanned.non_finite;
    if (counts.places == 0) continue;
    found.push_back(fmt::format("output '{}' holds {} NaN and {} Inf among {} values",
                                output.info.name, counts.nans, counts.infinities,
                                scanned.count + counts.places));
  }
  if (found.empty()) return std::nullopt;
  return join(found, "; ");
}

}  // namespace nngauge
