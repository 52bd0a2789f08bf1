// The one document that every job returns and every report is made from.
#pragma once

#include "accuracy/comparison.h"
#include "accuracy/divergence.h"
#include "backend/runtime_info.h"
#include "convert/toolbox.h"
#include "os/machine.h"
#include "profile/profile.h"
#include "result/case.h"
#include "result/decisions.h"
#include "result/inspection.h"
#include "result/tensor_summary.h"

namespace nngauge {

inline constexpr int result_schema = 1;

struct Tool {
  std::string name = "nngauge";
  std::string version;
};
NNGAUGE_JSON_DECLARE(Tool);

// How a run was measured.
struct Method {
  int rounds = 0;
  double time_s = 0;
  double pause_ms = 0;
  std::uint64_t seed = 0;
  bool in_process = false;
  std::optional<std::string> reference;  // The model, folder or files that say what is right.
  std::vector<int> cores;                // Those that it was pinned to.
  std::optional<double> cool_to_c;
  double sustain_s = 0;
};
NNGAUGE_JSON_DECLARE(Method);

// Among the timed cases whose status is ok. Indexes are into `cases`.
struct Ranking {
  std::size_t fastest = 0;
  std::vector<std::size_t> tied;  // Others that cannot be told from it; with no intervals, all.
  std::optional<std::size_t> runner_up;
  std::optional<Relative> lead;  // The runner-up's latency over the fastest's.
};
NNGAUGE_JSON_DECLARE(Ranking);

struct Run {
  Method method;
  std::vector<Case> cases;
  std::optional<Ranking> ranking;  // Empty where no right case was timed.
};
NNGAUGE_JSON_DECLARE(Run);

// A device that hdc or adb sees.
struct Attached {
  std::string address;  // What --on takes.
  std::string state;    // "ready", or else in the tool's own word.
  std::string name;
};
NNGAUGE_JSON_DECLARE(Attached);

struct Doctor {
  std::vector<RuntimeInfo> runtimes;
  std::vector<ConverterInfo> converters;
  std::vector<Attached> attached;
};
NNGAUGE_JSON_DECLARE(Doctor);

struct Result {
  Tool tool;
  os::Machine machine;            // The one that ran the models.
  std::optional<std::string> on;  // Its address, if it is not this one.
  std::string command;            // "run", "inspect", ...
  std::string command_line;       // What a shell needs to repeat it.
  std::string started;            // ISO 8601, local time with its offset.
  bool interrupted = false;       // It holds what was finished by then.
  std::vector<std::string> notes;
  std::vector<std::string> failures;  // Of models that have no case to hold their error.

  // A job fills the parts that it has. In JSON their keys stand at the top level.
  std::optional<Run> run;
  std::optional<Porting> porting;  // These three come with `run`.
  std::optional<Tuning> tuning;
  std::optional<Gate> gate;
  std::optional<Inspection> inspection;
  std::optional<Doctor> doctor;
  std::optional<Comparison> comparison;
  std::optional<Divergence> divergence;
  std::vector<Profile> profiles;  // The first one's `operators` and `runs` stand there too.
  std::vector<TensorSummary> tensors;
  std::vector<Result> results;  // Side by side. Each has a `file` or an `on`, and no `results`.
  std::optional<std::string> file;
};
NNGAUGE_JSON_DECLARE(Result);

// Of one that stands beside others.
std::string label_of(const Result& result);

// False if a model failed or was inaccurate, or if nothing could run.
bool all_is_well(const Result& result);

// Each error in it, with its model's path.
std::vector<std::string> errors_in(const Result& result);

// Reads a saved Result; `file` is for messages.
Result parse_result(std::string_view text, const std::string& file);

}  // namespace nngauge
