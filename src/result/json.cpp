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
NNGAUGE_JSON_DEFINE(Case, model, sha256, size_bytes, companion_sha256, backend, runtime_version,
                    device, threads, precision, options, effective, weights, status, error, notes,
                    inputs, outputs, rounds, stages_ms, latency_ms, relative, peak_rss_mb,
                    first_load_ms, cached_load_ms, accuracy, dump_dir, artifacts, readings,
                    sustained, turns);
NNGAUGE_JSON_DEFINE(Tool, name, version);
NNGAUGE_JSON_DEFINE(Method, rounds, time_s, pause_ms, seed, in_process, reference, cores, cool_to_c,
                    sustain_s);
NNGAUGE_JSON_DEFINE(Ranking, fastest, tied, runner_up, lead);
NNGAUGE_JSON_DEFINE(Run, method, ranking, cases);
NNGAUGE_JSON_DEFINE(EndChange, source, name, source_shape, shape, steps);
NNGAUGE_JSON_DEFINE(Conversion, target, variant, files, steps, log, cached, inputs, outputs, first);
NNGAUGE_JSON_DEFINE(Porting, conversions);
NNGAUGE_JSON_DEFINE(Tuning, best, confirmed, baseline, speedup, front, fates, recipe);
NNGAUGE_JSON_DEFINE(GatePair, name, old_case, new_case, verdict, reason, ratio, interval);
NNGAUGE_JSON_DEFINE(Gate, verdict, threshold_percent, strict, pairs);
NNGAUGE_JSON_DEFINE(Attached, address, state, name);
NNGAUGE_JSON_DEFINE(Doctor, runtimes, converters, attached);
NNGAUGE_JSON_DEFINE_DERIVED(TensorSummary, TensorInfo, file, count, nan_count, inf_count, min, max,
                            mean, deviation, histogram, offset, values);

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
  visit("operators", inspection.info.operators);
  visit("weights", inspection.info.weights);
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
  visit("interrupted", result.interrupted);
  visit("notes", result.notes);
  visit("failures", result.failures);
}

// A part is known by a key that no other part has.
template <class R, class Visit>
void each_part(R& result, Visit visit) {
  visit("cases", result.run);
  visit("conversions", result.porting);
  visit("fates", result.tuning);
  visit("threshold_percent", result.gate);
  visit("format", result.inspection);
  visit("runtimes", result.doctor);
  visit("comparisons", result.comparison);
  visit("layers", result.divergence);
  visit("runs", result.profiles);
}

template <class Part>
void write_part(Json& json, const std::optional<Part>& part) {
  if (part) to_json(json, *part);
}

template <class Part>
void read_part(const Json& json, std::optional<Part>& part) {
  from_json(json, part.emplace());
}

void write_part(Json& json, const std::vector<Profile>& profiles) {
  if (profiles.empty()) return;
  json["runs"] = profiles.front().runs;
  json["operators"] = profiles.front().operators;
  json["profiles"] = profiles;
}

void read_part(const Json& json, std::vector<Profile>& profiles) {
  read_member(json, "profiles", profiles);
  if (!profiles.empty()) return;
  auto& only = profiles.emplace_back();
  read_member(json, "runs", only.runs);
  read_member(json, "operators", only.operators);
  for (auto& op : only.operators) op.kind = kind_of(op.type);
  add_totals(only);
}

auto writer(Json& json) {
  return [&json](const char* key, const auto& member) { json[key] = member; };
}

auto reader(const Json& json) {
  return [&json](const char* key, auto& member) { read_member(json, key, member); };
}

}  // namespace

void to_json(Json& json, const Inspection& value) {
  each_member_of_inspection(value, writer(json));
  write_part(json, value.om);
}

void from_json(const Json& json, Inspection& value) {
  each_member_of_inspection(value, reader(json));
  if (json.contains("partitions")) read_part(json, value.om);
}

void to_json(Json& json, const Result& value) {
  json["schema"] = result_schema;
  each_member_of_result(value, writer(json));
  each_part(value, [&](const char*, const auto& part) { write_part(json, part); });
  if (!value.tensors.empty()) json["tensors"] = value.tensors;
  if (!value.results.empty()) json["results"] = value.results;
  if (value.file) json["file"] = value.file;
}

void from_json(const Json& json, Result& value) {
  each_member_of_result(value, reader(json));
  each_part(value, [&](const char* key, auto& part) {
    if (json.contains(key)) read_part(json, part);
  });
  read_member(json, "tensors", value.tensors);
  read_member(json, "results", value.results);
  read_member(json, "file", value.file);
}

}  // namespace nngauge
