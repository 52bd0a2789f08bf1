#include "jobs/run.h"

#include "base/text.h"
#include "benchmark/machine_load.h"
#include "benchmark/sustain.h"
#include "measure/executor.h"
#include "models/find.h"
#include "models/open.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

// Moves a reference that is a folder to where the inputs are read, and returns what the Result
// names as the reference.
std::optional<std::string> settle_reference(RunSettings& settings, Notes& notes) {
  if (const auto implied = implied_reference(settings)) {
    settings.reference = implied;
    notes.emplace_back(*implied + " serves as --reference");
  }
  std::optional<std::string> named = settings.reference;
  std::vector<std::string> expects;
  expects.reserve(settings.inputs.expects.size());
  for (const Source& expect : settings.inputs.expects) expects.push_back(expect.as_typed());
  if (!named) return expects.empty() ? named : join(expects, ", ");
  if (os::is_folder(*named)) {
    settings.inputs.reference_dir = std::exchange(settings.reference, std::nullopt);
  } else if (!format_of(*named)) {
    fail("--reference {}: this is neither a model nor a folder. Give a tensor file with --expect.",
         *named);
  } else if (!expects.empty()) {
    fail("--reference {} and --expect both say what is right. Give one of them.", *named);
  }
  return named;
}

void check_dump(const RunSettings& settings, const BackendOptions& options) {
  const auto& folder = settings.dump_dir;
  if (settings.dump_format && !folder) fail("--dump-format needs --dump DIR.");
  if (settings.dump_all && !folder) fail("--dump-all needs --dump DIR.");
  for (const auto& [backend, values] : options) {
    if (dumps_layers(values) && !folder)
      fail("--option {}.{} needs a folder for its files. Add --dump DIR.", backend,
           layer_dump_option);
  }
  if (!folder || !settings.inputs.reference_dir) return;
  const fs::path reference = find_dumped_case(*settings.inputs.reference_dir);
  std::error_code ignored;
  if ((is_dump(reference) || !dumped_samples(reference).empty()) &&
      fs::equivalent(reference / "..", *folder, ignored)) {
    fail("--dump {} could replace the reference {}. Dump into another folder.", *folder,
         reference.string());
  }
}

}  // namespace

std::optional<std::string> implied_reference(const RunSettings& settings) {
  if (settings.reference || !settings.inputs.inputs.empty() || !settings.inputs.expects.empty() ||
      settings.models.size() != 1 || !os::is_folder(settings.models[0])) {
    return std::nullopt;
  }
  for (const char* place : {"reference_data", "../reference_data"}) {
    const fs::path folder = fs::path(settings.models[0]) / place;
    if (!os::is_folder(folder)) continue;
    const fs::path shorter = folder.lexically_normal();
    std::error_code ignored;
    return fs::equivalent(shorter, folder, ignored) ? shorter : folder;
  }
  return std::nullopt;
}

Result run_job(RunSettings settings, const Conditions& conditions, const Control& control) {
  constexpr double reading = 0.03;  // Of the progress.
  if (settings.sustain_s > 0) refuse_under_emulation("--sustain", conditions.site);
  if (settings.resolve_percent) refuse_under_emulation("--resolve", conditions.site);
  if (settings.resolve_percent && settings.time_s == 0)
    fail("--resolve needs warm inferences, which --time 0 skips. Leave out one of the two.");
  Result result;
  const auto reference_name = settle_reference(settings, result.notes);
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);
  if (task && !reference_name)
    fail("--task compares a model's decisions with a reference's. Give --reference or --expect.");
  Runtimes runtimes(conditions, control);
  check_dump(settings, runtimes.checked(settings.cases.options));

  const ModelChoices choices = choices_of(settings.inputs, settings.check.only);
  std::optional<Model> reference;
  if (settings.reference) reference = open_model(*settings.reference, conditions, control, choices);
  const std::vector<Model> models =
      open_models(settings.models, conditions, control.part(0, reading),
                  reference ? choices.with_names_of(*reference) : choices);
  add_all(result.notes, models_left_out(settings.models));
  Inputs inputs(settings.inputs, models, reference ? &*reference : nullptr);
  std::optional<DumpFolder> dump;
  if (settings.dump_dir)
    dump.emplace(*settings.dump_dir, settings.dump_format.value_or(DumpFormat::npy),
                 settings.dump_all);
  const auto cases = expand_cases(models, settings.cases, inputs.shape_set_count(), runtimes);
  if (settings.rehearsal) return result;

  const auto count = static_cast<double>(cases.size());
  const double time_s = settings.time_s.value_or(settings.resolve_percent ? 30 * count : 2 + count);
  const BenchmarkSettings benchmarking{
      .schedule = {.rounds = settings.rounds.value_or(Schedule().rounds),
                   .warm_s = time_s,
                   .pause_ms = settings.pause_ms,
                   .seed = settings.inputs.seed,
                   .least_rounds = settings.rounds ? 0 : 1},
      .conditions = conditions,
      .judging = judging_of(settings.check, settings.inputs.map),
      .task = task.get(),
      .reference = reference ? &*reference : nullptr,
      .check_comes_first = settings.rounds == 1 && time_s == 0,
      .dump = dump ? &*dump : nullptr,
      .resolve_percent = settings.resolve_percent};
  const Control measuring = control.part(reading, 1 - reading);
  const double share = (time_s + 1) / (time_s + 1 + settings.sustain_s * count);

  const MachineLoad load;
  Run run = benchmark(benchmarking, cases, inputs, runtimes, measuring.part(0, share)).run;
  run.method.reference = reference_name;
  if (settings.sustain_s > 0) {
    result.failures = sustain(settings.sustain_s, benchmarking, cases, inputs,
                              measuring.part(share, 1 - share), run);
  }
  add_all(result.notes, load.notes(run, conditions));
  result.findings = std::move(run);
  return result;
}

}  // namespace nngauge
