// One model with one backend, device, thread count and precision, and what became of it.
#pragma once

#include <map>

#include "base/interval.h"
#include "os/sensors.h"
#include "result/accuracy.h"
#include "result/effects.h"
#include "result/stream.h"
#include "tensor/tensor.h"

namespace nngauge {

enum class Status : std::uint8_t { ok, inaccurate, error, unavailable, unproven };
constexpr auto enum_names(Status) {
  return std::array{"ok", "inaccurate", "error", "unavailable", "unproven"};
}

struct Spread {
  double min = 0;
  double avg = 0;
  double max = 0;
};
NNGAUGE_JSON_DECLARE(Spread);

// The cold stages, one sample a round.
struct Stages {
  Spread load_model;
  Spread init_tensors;
  Spread run_model;
  Spread get_result;
  std::optional<Spread> unload;  // Of the rounds in which the model was unloaded.
  Spread sum;
};
NNGAUGE_JSON_DECLARE(Stages);

// A figure that the samples cannot support is empty.
struct Latency {
  double median = 0;
  std::optional<Interval> ci95;
  std::optional<double> p90;
  std::optional<double> p99;
  double min = 0;
  double mean = 0;
  double max = 0;
  std::size_t count = 0;
  bool unstable = false;  // The series steps from one level to another.
};
NNGAUGE_JSON_DECLARE(Latency);

// Latency over that of the first timed case, from neighbouring turns.
struct Relative {
  double ratio = 1;
  std::optional<Interval> ci95;
};
NNGAUGE_JSON_DECLARE(Relative);

// The raw samples of one turn, in order.
struct TurnSamples {
  int round = 0;
  double start_s = 0;  // Since the job began.
  std::vector<double> samples_ms;
};
NNGAUGE_JSON_DECLARE(TurnSamples);

struct TimedReading : os::Reading {
  double time_s = 0;
};
NNGAUGE_JSON_DECLARE(TimedReading);

struct CurvePoint : TimedReading {
  double latency_ms = 0;
};
NNGAUGE_JSON_DECLARE(CurvePoint);

// The case alone, without a break. Times count from the start of that.
struct Sustained {
  std::vector<CurvePoint> curve;
  CurvePoint first;  // The levels at both ends.
  CurvePoint last;
  std::optional<double> slowed_at_s;
  bool throttled = false;  // It slowed, and the frequency fell or the temperature rose.
};
NNGAUGE_JSON_DECLARE(Sustained);

// One sample of a case that was timed on all of them.
struct TimedSample {
  std::string name;
  std::size_t size = 0;  // How many values its largest input has.
  double median_ms = 0;
};
NNGAUGE_JSON_DECLARE(TimedSample);

// What tells a case from the others of its run. A setting that needs no showing is empty. One that
// did not apply reads "fp16→fp32", and one whose effect is unknown "fp16?".
struct CaseLabel {
  std::string model;  // The file's name, after as many folders as tell it from the others.
  std::string backend;
  std::optional<std::string> device;
  std::optional<std::string> threads;
  std::optional<std::string> precision;
  std::optional<std::string> shapes;
  std::optional<std::string> options;
};
NNGAUGE_JSON_DECLARE(CaseLabel);

// All of it but the model: "mnn, 2 threads".
std::string settings_text(const CaseLabel& label);

struct CaseResult {
  std::string model;
  std::string sha256;
  std::uint64_t size_bytes = 0;                         // With its companion files.
  std::map<std::string, std::string> companion_sha256;  // By path.
  std::string backend;
  std::string runtime_version;

  // What was asked for, and what the backend says really applied (see nng_host::effect).
  // `device` alone follows the effect, so that no figure carries the wrong one.
  UsedDevice device;
  int threads = 1;
  Precision precision = Precision::fp32;
  std::map<std::string, std::string> options;
  Effects effective;
  std::optional<Storage> weights;

  Status status = Status::ok;
  std::optional<std::string> error;
  std::optional<Message> cause;  // The error, with its code.
  Notes notes;
  std::vector<TensorInfo> inputs;  // As they ran.
  std::vector<TensorInfo> outputs;
  std::map<std::string, std::int64_t> dims;  // What --dim set.
  std::optional<std::string> network;        // In a project of several.

  // A case with an error has no timing.
  int rounds = 0;  // Those that it finished.
  std::optional<Stages> stages_ms;
  std::optional<Latency> latency_ms;
  std::optional<Relative> relative;
  std::vector<TimedSample> timed_samples;
  std::optional<double> peak_rss_mb;
  std::optional<double> first_load_ms;   // With a model cache: the load that filled it,
  std::optional<double> cached_load_ms;  // and those that read it.
  std::optional<Accuracy> accuracy;
  std::optional<Stream> stream;
  std::optional<std::string> dump_dir;
  std::vector<std::string> artifacts;  // Other files that were kept, such as layer dumps.
  std::vector<TimedReading> readings;
  std::optional<Sustained> sustained;
  std::vector<TurnSamples> turns;

  // src/conclusion/ fills these in.
  CaseLabel label;
  std::string name;  // "slim-320.mnn (mnn, 2 threads)"
};
NNGAUGE_JSON_DECLARE(CaseResult);

// The relative L2 error of its worst output.
std::optional<double> largest_error(const CaseResult& item);

// How many values each input has, sorted: the same in any order and layout, and with no batch axis.
std::vector<std::size_t> input_sizes(const CaseResult& item);

// Its own, and those of its accuracy check.
Notes notes_of(const CaseResult& item);

}  // namespace nngauge
