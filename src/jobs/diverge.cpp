#include "jobs/diverge.h"

#include <algorithm>

#include "base/codes.h"
#include "benchmark/reference.h"
#include "benchmark/streams.h"
#include "convert/source_model.h"
#include "diverge/added_error.h"
#include "diverge/bisect.h"
#include "diverge/traces.h"
#include "measure/plan.h"
#include "models/open.h"
#include "result/gpu.h"

namespace nngauge {
namespace {

Traced trace(const Model& model, const LoadSettings& load, Inputs& inputs, std::size_t sample,
             const Conditions& conditions, const Control& control, Notes& notes) {
  return failing_within<ModelFailure>(model.path, [&] {
    const Feed feed = inputs.feed(model, {.sample = sample});
    add_all(notes, feed.notes);
    return trace_model(load, feed.tensors, conditions, control);
  });
}

struct TracedReference {
  Traced traced;
  Probed probed;
};

TracedReference trace_reference(const Model& reference, Inputs& inputs, std::size_t sample,
                                const Conditions& conditions, const Control& control,
                                Notes& notes) {
  const Conditions own = conditions_for_reference(reference, conditions);
  TracedReference both{
      trace(reference, settings_for(reference), inputs, sample, own, control, notes)};
  both.probed = failing_within<ModelFailure>(reference.path, [&] {
    return probe_reference(reference, inputs, {.sample = sample}, own, control);
  });
  add_all(notes, both.traced.notes);
  describe_reference(both.traced, reference, !both.probed.randomness.empty());
  return both;
}

Judging judging_for(const DivergeSettings& settings, LimitRow row, const Probed& probed) {
  return {settings.limits.row.value_or(row), settings.limits, settings.inputs.map, settings.only,
          probed.randomness};
}

void add_doubts(Accuracy& accuracy, Precision asked, std::optional<Arithmetic> computed,
                const Probed& probed, const Notes& notes) {
  if (fp16_did_nothing(asked, computed))
    add_doubt(accuracy, {Code::fp16_no_effect, {{"effect", Arithmetic::fp32}}});
  if (accuracy.verdict == Verdict::fail) return;
  for (const Note& note : notes) {
    if (note.is(Code::own_input_values)) add_doubt(accuracy, note);
  }
  if (std::none_of(probed.outputs.begin(), probed.outputs.end(), is_telling)) {
    add_doubt(accuracy, Code::dead_reference);
  } else if (probed.doubt) {
    add_doubt(accuracy, *probed.doubt);
  }
}

// Of a stream, whose inputs are then those of that step.
std::optional<ChosenStep> choose_step(const DivergeSettings& settings, const Model& reference,
                                      const std::function<Case()>& one, Inputs& inputs,
                                      const Conditions& conditions, const Control& control,
                                      Notes& notes) {
  if (!inputs.is_stream()) {
    if (settings.step) fail("--step is one of a stream. Give --carry or --hop too.");
    return std::nullopt;
  }
  const BenchmarkSettings checking{
      .conditions = conditions,
      .judging = {.limits = settings.limits, .map = settings.inputs.map, .only = settings.only},
      .reference = &reference};
  return start_from_step(settings.step, settings.sample, one, checking, inputs,
                         control.part(0, 0.1), notes);
}

void add_step(Divergence& divergence, const std::optional<ChosenStep>& chosen) {
  if (!chosen) return;
  divergence.step = chosen->step;
  if (chosen->is_bad && divergence.accuracy.verdict != Verdict::fail)
    add_doubt(divergence.accuracy, {Code::error_builds_up, {{"step", chosen->step}}});
}

// For a runtime that shows no inner tensors: they are made outputs of one conversion after another.
Divergence by_outputs(const DivergeSettings& settings, const Model& reference,
                      const std::string& path, const Conditions& conditions, const Control& control,
                      Notes& notes) {
  if (!reference.is_onnx())
    fail("{}: --via needs an ONNX model as the reference. Name that.", reference.path);
  SourceModel source(path, settings.inputs, conditions, control);
  Runtimes runtimes(conditions, control);
  const BackendOptions options = runtimes.checked(settings.cases.options);
  const auto whole_port = [&] {
    const Model& port = source.convert(*settings.via, Variant::fp32).model;
    return Case{&port, settings_for(port, settings.cases, options)};
  };
  const auto step =
      choose_step(settings, reference, whole_port, source.inputs(), conditions, control, notes);
  const TracedReference expected =
      trace_reference(reference, source.inputs(), settings.sample, conditions, control, notes);

  const ModelFormat format = *format_of(ported_name("model", *settings.via, Variant::fp32));
  const LoadSettings asked = settings_for({.format = format}, settings.cases);
  double left = 1;
  std::optional<Arithmetic> computed;
  const Probe probe = [&](std::vector<TensorInfo> exposed) {
    runtimes.require(format, asked.device);
    control.progress(1 - (left *= 0.7),
                     fmt::format("converting with {} more outputs", exposed.size()));
    const Model& port = source.convert(*settings.via, Variant::fp32, std::move(exposed)).model;
    const Feed feed = source.inputs().feed(port, {.sample = settings.sample});
    Measurement run =
        run_once({settings_for(port, settings.cases, options), feed.tensors}, conditions, control);
    add_all(notes, run.notes);
    computed = run.rounds.front().closing.remarks.effects.arithmetic();
    return std::move(run.first_outputs);
  };
  const LimitRow row = loosest({row_for_file(reference.info), row_for_file(source.model().info),
                                row_for_run(asked.precision, asked.device, std::nullopt)});
  Divergence divergence = failing_within<ModelFailure>(path, [&] {
    return bisect(expected.traced, probe, judging_for(settings, row, expected.probed), notes);
  });
  add_doubts(divergence.accuracy, asked.precision, computed, expected.probed, notes);
  divergence.backend = asked.backend;
  add_step(divergence, step);
  return divergence;
}

Divergence by_traces(const DivergeSettings& settings, const Model& reference,
                     const std::string& path, const Conditions& conditions, const Control& control,
                     Notes& notes) {
  const Model model =
      open_model(path, conditions, control,
                 choices_of(settings.inputs, settings.only).with_names_of(reference));
  const bool same_file =
      reference.sha256 == model.sha256 && std::filesystem::equivalent(reference.path, path);
  if (!reference.is_onnx() && !same_file) {
    fail(
        "{}: the reference must be an ONNX model, or the same file as the model. Name the ONNX "
        "file first.",
        reference.path);
  }
  Runtimes runtimes(conditions, control);
  LoadSettings load = settings_for(model, settings.cases, runtimes.checked(settings.cases.options));
  // A file against itself, with the same settings, would show nothing.
  if (same_file && load.threads == 1 && settings.cases.options.empty() &&
      settings.cases.precisions.empty()) {
    load.precision = Precision::fp16;
  }
  Inputs inputs(settings.inputs, {&model, 1}, &reference);
  const auto step = choose_step(
      settings, reference, [&] { return Case{&model, load}; }, inputs, conditions, control, notes);

  control.progress(0.1, "running the reference");
  const TracedReference expected =
      trace_reference(reference, inputs, settings.sample, conditions, control, notes);
  control.progress(0.4, "running the model");
  failing_within<ModelFailure>(path, [&] { runtimes.require(model.format, load.device); });
  const Traced own = trace(model, load, inputs, settings.sample, conditions, control, notes);
  add_all(notes, gpu_notes(own.remarks.effects));
  add_all(notes, own.remarks.notes);
  add_all(notes, own.notes);
  const auto computed = own.remarks.effects.arithmetic();
  if (load.precision == Precision::fp16 && computed && computed != Arithmetic::fp16)
    notes.push_back({Code::fp16_no_effect, {{"effect", *computed}}});
  if (!step && inputs.sample_count() * inputs.shape_set_count() > 1)
    notes.emplace_back("only the first sample and shape are used");

  control.progress(0.7, "aligning the layers");
  LimitRow row = own.remarks.effects.narrows_weights()
                     ? LimitRow::fp16
                     : row_for_run(load.precision, load.device, computed);
  // One file has the same weights on both sides, however they are stored.
  if (!same_file) row = loosest({row, row_for_file(reference.info), row_for_file(model.info)});
  const Judging judging = judging_for(settings, row, expected.probed);
  Divergence divergence = failing_within<ModelFailure>(path, [&] {
    return compare_traces(expected.traced, own, same_file, reference.is_onnx(), judging, notes,
                          control);
  });
  add_doubts(divergence.accuracy, load.precision, computed, expected.probed, notes);
  divergence.backend = load.backend;
  add_step(divergence, step);
  if (model.info.weights == Storage::int8) rank_by_added_error(divergence);
  divergence.exposing_changes_outputs = exposing_changes_outputs(own, judging);
  if (exposing_changes_outputs(expected.traced, {.randomness = judging.randomness}))
    notes.push_back({Code::exposing_changes_outputs, {{"model", reference.path}}});
  if (divergence.exposing_changes_outputs)
    add_once(notes, {Code::exposing_changes_outputs, {{"model", path}}});
  return divergence;
}

}  // namespace

Result run_job(const DivergeSettings& settings, const Conditions& conditions,
               const Control& control) {
  const Model reference = open_model(settings.reference, conditions, control,
                                     choices_of(settings.inputs, settings.only));
  const std::string path = settings.model.value_or(settings.reference);
  Result result;
  Divergence divergence = (settings.via ? by_outputs : by_traces)(
      settings, reference, path, conditions, control, result.notes);
  divergence.reference = reference.path;
  divergence.model = path;
  result.findings = std::move(divergence);
  return result;
}

}  // namespace nngauge
