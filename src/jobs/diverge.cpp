#include "jobs/diverge.h"

#include <algorithm>

#include "accuracy/align.h"
#include "accuracy/blame.h"
#include "base/text.h"
#include "jobs/bisect.h"
#include "jobs/porter.h"
#include "jobs/predictor.h"
#include "jobs/runtimes.h"
#include "jobs/tracer.h"

namespace nngauge {
namespace {

Trace as_trace(const std::vector<Tensor>& outputs) {
  Trace trace;
  for (const Tensor& output : outputs) trace.push_back({output.info.name, "Output", output});
  return trace;
}

// Where names and shapes leave outputs open, their values settle it, as they do for every layer.
NameMap output_map(const Traced& reference, const Traced& own, const Judging& judging,
                   Notes& notes) {
  NameMap map = judging.map;
  try {
    pair_tensors(infos_of(own.outputs), infos_of(reference.outputs), map, "output");
  } catch (const UserError&) {
    if (!map.empty()) throw;
    const Counterparts found = match_by_value(as_trace(reference.outputs), as_trace(own.outputs),
                                              Counterparts(reference.outputs.size()), 0);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!found[i]) continue;
      map.emplace_back(own.outputs[found[i]->index].info.name, reference.outputs[i].info.name);
    }
    notes.emplace_back(
        "names and shapes do not tell the outputs apart, so their values did; --map states it");
  }
  return map;
}

// Appends the model's outputs to its trace, as the counterparts of the reference's.
void settle_outputs(const Traced& reference, Traced& own, const NameMap& map,
                    Counterparts& counterparts) {
  const Pairing pairing = pair_tensors(infos_of(own.exposed_outputs),
                                       infos_of(reference.exposed_outputs), map, "output");
  for (const TensorPair pair : pairing.pairs) {
    const Tensor& wanted = reference.exposed_outputs[pair.reference];
    const Tensor& output = own.exposed_outputs[pair.own];
    const auto aligned = align(wanted, output);
    for (std::size_t i = 0; i < reference.trace.size(); ++i) {
      const TracedTensor& layer = reference.trace[i];
      if (!layer.is_output || layer.tensor.info.name != wanted.info.name) continue;
      counterparts[i] = {own.trace.size(), MatchedBy::name, aligned ? aligned->output : output};
    }
    own.trace.push_back({output.info.name, "Output", output});
  }
}

// Says so if a model gives other outputs when it shows its layers.
bool note_exposure(const Traced& traced, const std::string& path, Judging judging, Notes& notes) {
  judging.map.clear();
  judging.plots = false;
  judging.precision = std::min(judging.precision, Precision::fp16);
  if (judge(traced.outputs, traced.exposed_outputs, judging).verdict == Verdict::pass) return false;
  notes.push_back(fmt::format(
      "warning: {} gives other outputs when it shows its inner tensors, so the layers describe "
      "that run and not the usual one. A fusion or a fast kernel makes the difference, or the "
      "model draws random numbers",
      path));
  return true;
}

Divergence compare_traces(const Traced& reference, Traced own, bool same_file, bool sources_known,
                          Judging judging, Notes& notes) {
  judging.map = output_map(reference, own, judging, notes);
  Counterparts counterparts =
      same_file ? match_by_name(reference.trace, own.trace) : Counterparts(reference.trace.size());
  settle_outputs(reference, own, judging.map, counterparts);
  if (sources_known) {
    counterparts = match_by_value(reference.trace, own.trace, std::move(counterparts),
                                  limits_for(judging.precision, judging.limits).rel_l2);
  }
  Divergence divergence = blame(reference.trace, own.trace, counterparts, judging, sources_known);
  divergence.accuracy = judge(reference.outputs, own.outputs, judging);
  return divergence;
}

Result diverge_by_outputs(const DivergeRequest& request, const Model& reference,
                          const Control& control) {
  if (reference.format.name != "onnx") {
    fail("{}: --via needs an ONNX model as the reference. Name that.", reference.path);
  }
  Porter porter(request.model, request.data, request.isolation, control);
  Runtimes runtimes(request.isolation, control);
  BackendOptions options = runtimes.parse_options(request.options);
  Result result;
  const FeedKey key{.sample = request.sample};
  const Traced expected = as_model_failure(reference.path, [&] {
    const Feed feed = porter.feeds().of(reference, key);
    result.notes = feed.notes;
    Traced traced =
        trace_model(settings_for(reference), feed.tensors, request.isolation.at_home(), control);
    describe_reference(traced, reference);
    return traced;
  });

  const std::string backend(
      format_of(ported_name("model", *request.via, Precision::fp32))->backend);
  const std::string device = request.device.value_or(usual_device(backend));
  const Precision precision = request.precision.value_or(Precision::fp32);
  double left = 1;
  const Probe probe = [&](std::vector<TensorInfo> exposed) {
    runtimes.require(backend, device);
    control.progress(1 - (left *= 0.7),
                     fmt::format("converting with {} more outputs", exposed.size()));
    const Model& model = porter.port(*request.via, Precision::fp32, std::move(exposed)).model;
    const LoadSettings settings =
        settings_for(model, device, request.threads, precision, options[backend]);
    const Feed feed = porter.feeds().of(model, key);
    return Predictor(settings, request.isolation, control).predict(feed.tensors);
  };
  const Precision computed = device == "npu" ? Precision::fp16 : precision;
  const Judging judging{
      coarsest_precision(reference.info, coarsest_precision(porter.source().info, computed)),
      request.limits};
  Divergence& divergence = result.divergence.emplace(as_model_failure(
      request.model, [&] { return bisect(expected, probe, judging, result.notes); }));
  divergence.reference = reference.path;
  divergence.model = request.model;
  divergence.backend = backend;
  return result;
}

}  // namespace

Result diverge(const DivergeRequest& request, const Control& control) {
  const Model reference = open_model(request.reference, request.isolation, control);
  if (request.via) return diverge_by_outputs(request, reference, control);
  const std::vector<Model> models{open_model(request.model, request.isolation, control)};
  const Model& model = models[0];
  const bool same_file =
      reference.sha256 == model.sha256 && std::filesystem::equivalent(reference.path, model.path);
  const bool onnx = reference.format.name == "onnx";
  if (!onnx && !same_file) {
    fail(
        "{}: the reference must be an ONNX model, or the same file as the model. Name the ONNX "
        "file first.",
        reference.path);
  }
  Runtimes runtimes(request.isolation, control);
  BackendOptions options = runtimes.parse_options(request.options);
  Feeds feeds(request.data, models, &reference);

  // A file against itself in fp32 would be nothing to look at.
  const bool only_precision = same_file && request.threads == 1 && options.empty();
  const Precision precision =
      request.precision.value_or(only_precision ? Precision::fp16 : Precision::fp32);
  Result result;
  Notes& notes = result.notes;
  const auto trace = [&](const Model& which, const LoadSettings& settings,
                         const Isolation& isolation) {
    return as_model_failure(which.path, [&] {
      if (&which == &model) runtimes.require(settings.backend, settings.device);
      const Feed feed = feeds.of(which, {.sample = request.sample});
      for (const std::string& note : feed.notes) add_once(notes, note);
      return trace_model(settings, feed.tensors, isolation, control);
    });
  };
  control.progress(0.1, "running the reference");
  Traced expected =
      trace(reference, settings_for(reference), as_reference(reference, request.isolation));
  describe_reference(expected, reference);
  control.progress(0.4, "running the model");
  const Traced own = trace(
      model,
      settings_for(model, request.device, request.threads, precision, options[model.backend()]),
      request.isolation);
  for (const std::string& note : own.remarks.notes) add_once(notes, note);
  if (const auto& effects = own.remarks.effects; precision == Precision::fp16 &&
                                                 effects.contains("precision") &&
                                                 effects.at("precision") != "fp16") {
    notes.push_back(fmt::format("warning: fp16 was asked for, but the effect here is {}",
                                effects.at("precision")));
  }
  if (feeds.dataset().sample_count() * feeds.dataset().shape_set_count() > 1) {
    notes.emplace_back("only the first sample and shape are used");
  }

  control.progress(0.7, "aligning the layers");
  // One file has the same weights on both sides, however they are stored.
  const Precision coarsest =
      same_file ? precision
                : coarsest_precision(reference.info, coarsest_precision(model.info, precision));
  const Judging judging{coarsest, request.limits, request.data.map};
  Divergence& divergence = result.divergence.emplace(as_model_failure(
      model.path, [&] { return compare_traces(expected, own, same_file, onnx, judging, notes); }));
  divergence.reference = reference.path;
  divergence.model = model.path;
  divergence.backend = model.backend();
  note_exposure(expected, reference.path, {}, notes);
  divergence.exposing_changes_outputs = note_exposure(own, model.path, judging, notes);
  return result;
}

}  // namespace nngauge
