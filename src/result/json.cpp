// The JSON form of a Result. docs/result.md describes every key.
#include "base/json.h"

#include "result/result.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(Spread, min, avg, max);
NNGAUGE_JSON_DEFINE(Stages, load_model, init_tensors, run_model, get_result, unload, sum);
NNGAUGE_JSON_DEFINE(Latency, median, ci95, p90, p99, min, mean, max, count, unstable);
NNGAUGE_JSON_DEFINE(Relative, ratio, ci95);
NNGAUGE_JSON_DEFINE(TurnSamples, round, start_s, samples_ms);
NNGAUGE_JSON_DEFINE_DERIVED(TimedReading, os::Reading, time_s);
NNGAUGE_JSON_DEFINE_DERIVED(CurvePoint, TimedReading, latency_ms);
NNGAUGE_JSON_DEFINE(Sustained, curve, first, last, slowed_at_s, throttled);
NNGAUGE_JSON_DEFINE(TimedSample, name, size, median_ms);
NNGAUGE_JSON_DEFINE(ErrorCurve, output, rel_l2);
NNGAUGE_JSON_DEFINE(Stream, steps, first_bad_step, real_time_factor, hop_ms, step_ms, missed_share,
                    sample, worst_step, steps_per_point, errors);
NNGAUGE_JSON_DEFINE(CaseLabel, model, backend, device, threads, precision, shapes, options);
NNGAUGE_JSON_DEFINE(CaseResult, name, label, model, sha256, size_bytes, companion_sha256, backend,
                    runtime_version, device, threads, precision, options, effective, weights,
                    status, error, cause, notes, inputs, outputs, rounds, stages_ms, latency_ms,
                    relative, peak_rss_mb, first_load_ms, cached_load_ms, accuracy, stream,
                    dump_dir, artifacts, readings, sustained, dims, network, timed_samples, turns);
NNGAUGE_JSON_DEFINE(Tool, name, version);
NNGAUGE_JSON_DEFINE_DERIVED(Statement, Message, cases, tone);
NNGAUGE_JSON_DEFINE_DERIVED(Conclusion, Statement, details);
NNGAUGE_JSON_DEFINE(Method, rounds, time_s, pause_ms, seed, in_process, reference, cores, cool_to_c,
                    sustain_s, resolve_percent, resolved);
NNGAUGE_JSON_DEFINE(Ranking, fastest, tied, runner_up, lead);
NNGAUGE_JSON_DEFINE(Workload, name, reference, cases, ranking);
NNGAUGE_JSON_DEFINE(SizePoint, size, latency_ms, case_index);
NNGAUGE_JSON_DEFINE(SizeCurve, axis, name, label, points);
NNGAUGE_JSON_DEFINE(Run, method, ranking, workloads, size_curves, cases);
NNGAUGE_JSON_DEFINE(EndChange, source, name, source_shape, shape, steps);
NNGAUGE_JSON_DEFINE(Conversion, target, variant, files, steps, log, cached, inputs, outputs, first,
                    rewrites, refusal, calibration, kept_in_float, mixing);
NNGAUGE_JSON_DEFINE(CalibrationCounts, samples, unseen);
NNGAUGE_JSON_DEFINE(KeptLayer, name, op_type, harm);
NNGAUGE_JSON_DEFINE(MixedTry, kept, status, rel_l2, agreement, size_bytes, speedup);
NNGAUGE_JSON_DEFINE(Mixing, layers, kept, tries, chosen, end, seconds);
NNGAUGE_JSON_DEFINE_DERIVED(Conversions, Run, conversions);
NNGAUGE_JSON_DEFINE_DERIVED(Tuning, Run, best, confirmed, tied, baseline, speedup, front, fates,
                            recipe, dropped);
NNGAUGE_JSON_DEFINE(GatePair, name, label, old_case, new_case, verdict, reason, cause, ratio,
                    interval, changes);
NNGAUGE_JSON_DEFINE_DERIVED(Gate, Run, verdict, threshold_percent, strict, saved, outputs_only,
                            pairs);
NNGAUGE_JSON_DEFINE(ConverterInfo, target, tool, version, state, detail);
NNGAUGE_JSON_DEFINE(Attached, address, state, name);
NNGAUGE_JSON_DEFINE(AgentInfo, name, serves, state, detail);
NNGAUGE_JSON_DEFINE(Doctor, runtimes, converters, attached, agents);
NNGAUGE_JSON_DEFINE_DERIVED(TensorSummary, TensorInfo, file, count, nan_count, inf_count, min, max,
                            mean, deviation, histogram, offset, values);
NNGAUGE_JSON_DEFINE(Tensors, tensors);
NNGAUGE_JSON_DEFINE(SideBySideRow, name, label, cases);

namespace {

// Each visitor below lists its keys once, for writing and for reading.
template <class I, class Visit>
void each_member_of_inspection(I& inspection, Visit visit) {
  visit("model", inspection.model);
  visit("format", inspection.format);
  visit("backend", inspection.backend);
  visit("sha256", inspection.sha256);
  visit("size_bytes", inspection.size_bytes);
  visit("inputs", inspection.info.inputs);
  visit("outputs", inspection.info.outputs);
  visit("size_names", inspection.info.size_names);
  visit("operators", inspection.info.operators);
  visit("weights", inspection.weights);
  visit("companion_files", inspection.info.companion_files);
  visit("model_notes", inspection.info.notes);  // "notes" is the Result's own.
}

template <class R, class Visit>
void each_member_of_result(R& result, Visit visit) {
  visit("tool", result.tool);
  visit("machine", result.machine);
  visit("on", result.on);
  visit("command", result.command);
  visit("command_line", result.command_line);
  visit("started", result.started);
  visit("conclusion", result.conclusion);
  visit("warnings", result.warnings);
  visit("exit_status", result.exit_status);
  visit("interrupted", result.interrupted);
  visit("notes", result.notes);
  visit("failures", result.failures);
}

auto writer(Json& json) {
  return [&json](const char* key, const auto& member) { json[key] = member; };
}

auto reader(const Json& json) {
  return [&json](const char* key, auto& member) { read_member(json, key, member); };
}

void to_json(Json&, std::monostate) {}

void to_json(Json& json, const SideBySide& value) {
  json["side_by_side"] = value.rows;
  json["results"] = value.results;
}

void from_json(const Json& json, SideBySide& value) {
  read_member(json, "side_by_side", value.rows);
  read_member(json, "results", value.results);
}

// Each type of findings is known by a key that no type after it has.
Findings findings_in(const Json& json) {
  Findings findings;
  const auto read = [&]<class T>(const char* key, const T& empty) {
    if (findings.index() == 0 && json.contains(key)) from_json(json, findings.emplace<T>(empty));
  };
  read("conversions", Conversions());
  read("fates", Tuning());
  read("threshold_percent", Gate());
  read("cases", Run());
  read("format", Inspection());
  read("runtimes", Doctor());
  read("comparisons", Comparison());
  read("layers", Divergence());
  read("runs", Profiles());
  read("tensors", Tensors());
  read("results", SideBySide());
  return findings;
}

}  // namespace

void to_json(Json& json, const Inspection& value) {
  each_member_of_inspection(value, writer(json));
  if (value.om) to_json(json, *value.om);
}

void from_json(const Json& json, Inspection& value) {
  each_member_of_inspection(value, reader(json));
  if (json.contains("partitions")) from_json(json, value.om.emplace());
}

void to_json(Json& json, const Result& value) {
  json["schema"] = result_schema;
  each_member_of_result(value, writer(json));
  std::visit([&](const auto& findings) { to_json(json, findings); }, value.findings);
  if (value.file) json["file"] = value.file;
}

void from_json(const Json& json, Result& value) {
  each_member_of_result(value, reader(json));
  value.findings = findings_in(json);
  read_member(json, "file", value.file);
}

}  // namespace nngauge
