#include "accuracy/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "accuracy/scan.h"
#include "base/codes.h"
#include "base/text.h"

namespace nngauge {

Accuracy judge(const std::vector<Tensor>& references, const std::vector<Tensor>& outputs,
               const Judging& judging) {
  const Pairing pairing =
      pair_tensors(infos_of(outputs), infos_of(references), judging.map, "output");
  Accuracy accuracy{.precision = judging.row,
                    .notes = {pairing.steps.begin(), pairing.steps.end()},
                    .limits = limits_for(judging.row, judging.limits)};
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
    accuracy.notes.push_back(
        {Code::output_without_reference, {{"output", outputs[index].info.name}}});
    add_all(accuracy.notes, non_finite_outputs({outputs[index]}));
  }

  if (accuracy.outputs.empty()) accuracy.notes.emplace_back("the reference has no output to check");
  const auto passed = [](const OutputAccuracy& output) { return output.verdict == Verdict::pass; };
  if (!accuracy.outputs.empty() &&
      std::all_of(accuracy.outputs.begin(), accuracy.outputs.end(), passed)) {
    accuracy.verdict = Verdict::pass;
  }
  return accuracy;
}

std::optional<Note> output_drift(const std::vector<Tensor>& first,
                                 const std::vector<Tensor>& last) {
  std::vector<std::string> drifted;
  for (std::size_t i = 0; i < std::min(first.size(), last.size()); ++i) {
    if (first[i].info == last[i].info && first[i].data.text() == last[i].data.text()) continue;
    Notes ignored;
    const OutputAccuracy change = judge_output(first[i], last[i], {.plots = false}, ignored);
    if (change.verdict == Verdict::pass) continue;
    const std::string size =
        change.rel_l2 ? fmt::format(" (relative L2 {:.3g})", *change.rel_l2) : "";
    drifted.push_back(fmt::format("'{}'{}", change.name, size));
  }
  if (drifted.empty()) return std::nullopt;
  return Note(Code::outputs_drift, {{"outputs", join(drifted, ", ")}});
}

Notes non_finite_outputs(const std::vector<Tensor>& outputs) {
  Notes found;
  for (const Tensor& output : outputs) {
    if (!is_float(output.info.dtype)) continue;
    const Scan scanned = scan(output, output);
    const NonFinite& counts = scanned.non_finite;
    if (counts.places == 0) continue;
    found.push_back({Code::non_finite_output,
                     {{"output", output.info.name},
                      {"nans", counts.nans},
                      {"infinities", counts.infinities},
                      {"count", scanned.count + counts.places}}});
  }
  return found;
}

}  // namespace nngauge
