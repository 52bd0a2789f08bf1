#include "accuracy/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "accuracy/row_order.h"
#include "accuracy/tied_order.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"

namespace nngauge {
namespace {

bool matters(const Judging& judging, const std::string& name) {
  return judging.only.empty() || std::count(judging.only.begin(), judging.only.end(), name) > 0;
}

// An error of about the size by which the reference differs from itself says nothing.
void allow_for_randomness(OutputAccuracy& output, const Randomness& randomness) {
  constexpr double allowance = 4;
  auto own = randomness.find(output.reference);
  if (own == randomness.end()) own = randomness.find("");
  if (own == randomness.end() || output.verdict == Verdict::pass || output.nan_count > 0) return;
  if (!std::isinf(own->second) && (!output.rel_l2 || *output.rel_l2 > allowance * own->second))
    return;
  output.verdict = Verdict::unproven;
  output.cause = Message(Code::random_output, {{"output", output.name}});
  output.reason = output.cause->text;
  output.would_meet.reset();
  output.suspect.reset();
}

// Takes the verdicts of the rows in the reference's order, if those are better.
void try_other_row_order(const std::vector<std::pair<Tensor, Tensor>>& sides,
                         const Judging& judging, Accuracy& accuracy) {
  std::vector<Aligned> pairs;
  for (const auto& [reference, output] : sides) {
    if (reference.info.dtype == DType::unsupported || output.info.dtype == DType::unsupported)
      return;
    auto pair = align(reference, output);
    if (!pair) return;
    pairs.push_back(std::move(*pair));
  }
  const auto take = [&](const std::optional<std::vector<Tensor>>& moved, const char* what) {
    if (!moved) return false;
    std::vector<OutputAccuracy> outputs;
    Notes unused;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      outputs.push_back(judge_output(pairs[i].reference, (*moved)[i], judging, unused));
      if (outputs.back().verdict == Verdict::fail) return false;
    }
    accuracy.outputs = std::move(outputs);
    accuracy.notes.emplace_back(
        fmt::format("{} come in another order, and are compared in the reference's", what));
    return true;
  };
  if (!take(in_reference_order(pairs), "the detections"))
    take(with_ties_in_reference_order(pairs), "entries with tied scores");
}

}  // namespace

Accuracy judge(const std::vector<Tensor>& references, const std::vector<Tensor>& outputs,
               const Judging& judging) {
  const Pairing pairing =
      pair_tensors(infos_of(outputs), infos_of(references), judging.map, "output");
  Accuracy accuracy{.precision = judging.row,
                    .notes = {pairing.steps.begin(), pairing.steps.end()},
                    .limits = limits_for(judging.row, judging.limits)};
  std::vector<std::pair<Tensor, Tensor>> sides;
  for (const TensorPair pair : pairing.pairs) {
    const Tensor& reference = references[pair.reference];
    const Tensor& output = outputs[pair.own];
    if (!matters(judging, reference.info.name) && !matters(judging, output.info.name)) continue;
    sides.emplace_back(reference, output);
    accuracy.outputs.push_back(judge_output(reference, output, judging, accuracy.notes));
  }
  const auto fails = [](const OutputAccuracy& output) { return output.verdict == Verdict::fail; };
  if (judging.parts && std::any_of(accuracy.outputs.begin(), accuracy.outputs.end(), fails))
    try_other_row_order(sides, judging, accuracy);
  for (OutputAccuracy& output : accuracy.outputs) allow_for_randomness(output, judging.randomness);

  for (const std::size_t index : pairing.unpaired_references) {
    const TensorInfo& info = references[index].info;
    if (!matters(judging, info.name)) continue;
    if (judging.partial && !pairing.pairs.empty()) {
      add_doubt(accuracy, {Code::reference_not_used,
                           {{"reference", info.name}, {"shape", shape_text(info.shape)}}});
      continue;
    }
    accuracy.outputs.push_back(
        {.name = info.name,
         .reference = info.name,
         .reason = fmt::format("It is missing: no output has the name or shape of the reference's "
                               "'{}' {}. If one is meant to be it, say which with --map.",
                               info.name, shape_text(info.shape))});
  }
  for (const std::size_t index : pairing.unpaired_own) {
    if (!matters(judging, outputs[index].info.name)) continue;
    add_doubt(accuracy, {Code::output_without_reference, {{"output", outputs[index].info.name}}});
    add_all(accuracy.notes, non_finite_outputs({outputs[index]}));
  }
  for (const std::string& name : judging.only) {
    const auto has_it = [&](const Tensor& tensor) { return tensor.info.name == name; };
    if (std::none_of(references.begin(), references.end(), has_it) &&
        std::none_of(outputs.begin(), outputs.end(), has_it)) {
      fail("--only {}: no output has this name. Give one of the reference's, such as '{}'.", name,
           references.empty() ? "" : references[0].info.name);
    }
  }

  if (accuracy.outputs.empty() && !accuracy.doubt) add_doubt(accuracy, Code::nothing_to_check);
  settle(accuracy);
  return accuracy;
}

void settle(Accuracy& accuracy) {
  accuracy.verdict = accuracy.doubt ? Verdict::unproven : Verdict::pass;
  if (accuracy.task) accuracy.verdict = std::max(accuracy.verdict, accuracy.task->verdict);
  for (const OutputAccuracy& output : accuracy.outputs)
    accuracy.verdict = std::max(accuracy.verdict, output.verdict);
}

void add_doubt(Accuracy& accuracy, const Message& cause) {
  if (!accuracy.doubt) accuracy.doubt = cause;
  add_once(accuracy.notes, Note(cause));
  settle(accuracy);
}

bool is_telling(const Tensor& reference) {
  if (reference.info.dtype == DType::unsupported) return false;
  const std::size_t count = value_count(reference);
  std::optional<double> first;
  for (std::size_t i = 0; i < count; ++i) {
    const double value = value_at(reference, i);
    if (std::isnan(value)) continue;
    if (first && value != *first) return true;
    first = value;
  }
  return count == 1 && first && std::isfinite(*first) && *first != 0;
}

std::optional<Note> output_drift(const std::vector<Tensor>& first,
                                 const std::vector<Tensor>& last) {
  std::vector<std::string> drifted;
  for (std::size_t i = 0; i < std::min(first.size(), last.size()); ++i) {
    if (first[i].info == last[i].info && first[i].data.text() == last[i].data.text()) continue;
    Notes ignored;
    const OutputAccuracy change =
        judge_output(first[i], last[i], {.plots = false, .suspects = false}, ignored);
    if (change.verdict != Verdict::fail) continue;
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

std::optional<Accuracy> judge_nan(const std::vector<Tensor>& outputs, bool generated_input,
                                  const Judging& judging) {
  Accuracy accuracy{.precision = judging.row, .limits = limits_for(judging.row, judging.limits)};
  for (const Tensor& output : outputs) {
    if (!is_float(output.info.dtype) || !matters(judging, output.info.name)) continue;
    const NonFinite counts = scan(output, output).non_finite;
    if (counts.nans == 0) continue;
    const Message cause(
        generated_input ? Code::nan_on_generated_input : Code::nan_on_own_input,
        {{"output", output.info.name}, {"nans", counts.nans}, {"count", value_count(output)}});
    accuracy.outputs.push_back({.name = output.info.name,
                                .verdict = generated_input ? Verdict::unproven : Verdict::fail,
                                .reason = cause.text,
                                .cause = cause,
                                .shape = output.info.shape,
                                .nan_count = counts.nans,
                                .inf_count = counts.infinities});
  }
  settle(accuracy);
  return accuracy.outputs.empty() ? std::nullopt : std::optional(accuracy);
}

}  // namespace nngauge
