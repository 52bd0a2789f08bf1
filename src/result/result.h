// The one document that every job returns and every report is made from. It is plain data.
#pragma once

#include <variant>

#include "os/machine.h"
#include "result/comparison.h"
#include "result/conversions.h"
#include "result/doctor.h"
#include "result/gate.h"
#include "result/inspection.h"
#include "result/profile.h"
#include "result/tensor_summary.h"
#include "result/tuning.h"

namespace nngauge {

inline constexpr int result_schema = 1;

struct Tool {
  std::string name = "nngauge";
  std::string version;
};
NNGAUGE_JSON_DECLARE(Tool);

struct Result;

// One case, and where each Result has it.
struct SideBySideRow {
  std::string name;
  CaseLabel label;
  std::vector<std::optional<std::size_t>> cases;  // For each Result, an index into its cases.
};
NNGAUGE_JSON_DECLARE(SideBySideRow);

// The findings of `report` on several files, and of a job on several devices.
struct SideBySide {
  std::vector<Result> results;  // Each has a `file` or an `on`, and is not itself side by side.
  std::vector<SideBySideRow> rows;
};

// One type for each command. In JSON its keys stand at the Result's top level.
using Findings = std::variant<std::monostate, Run, Conversions, Tuning, Gate, Inspection, Doctor,
                              Comparison, Divergence, Profiles, Tensors, SideBySide>;

struct Result {
  Findings findings;
  Notes notes;
  std::vector<std::string> failures;  // Errors that no case holds, such as a lost device.
  bool interrupted = false;           // It holds what was finished by then.

  // The service fills these in.
  Tool tool;
  os::Machine machine;              // The one that ran the models.
  std::optional<std::string> on;    // Its address, if it is not this one.
  std::string command;              // "run", "inspect", ...
  std::string command_line;         // What a shell needs to repeat it.
  std::string started;              // ISO 8601, local time with its offset.
  std::optional<std::string> file;  // Where it was read from, if it stands beside others.

  // src/conclusion/ fills these in.
  Conclusion conclusion;
  std::vector<Statement> warnings;
  ExitStatus exit_status = ExitStatus::well;
};
NNGAUGE_JSON_DECLARE(Result);

// The cases of `run`, `convert`, `tune` or `gate`; null for other findings.
const Run* run_of(const Result& result);
Run* run_of(Result& result);

// Those that stand side by side in it, if any do.
const std::vector<Result>& inner_results(const Result& result);

// Of one that stands beside others.
std::string label_of(const Result& result);

// Reads a saved Result as it stands; `file` is for messages. See also conclusion/stored.h.
Result parse_result(std::string_view text, const std::string& file);

}  // namespace nngauge
