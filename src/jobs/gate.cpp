#include "jobs/gate.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "benchmark/gate.h"
#include "benchmark/machine_load.h"
#include "conclusion/stored.h"
#include "measure/executor.h"
#include "models/find.h"
#include "models/open.h"
#include "models/pairs.h"

namespace nngauge {
namespace {

bool is_saved_result(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string()) == ".json";
}

Result read_run(const std::string& path) {
  Result result = read_result(path);
  if (!std::holds_alternative<Run>(result.findings))
    fail("{}: this is not the Result of a run. Give files that `nngauge run --json` wrote.", path);
  result.file = path;
  return result;
}

// The model that leads the inputs, if it is not OLD. For --dim, that may be the ONNX file beside
// it.
std::optional<std::string> leader_for(const std::string& old_file, const GateSettings& settings) {
  const Dims& dims = settings.inputs.dim_sets[0];
  if (settings.reference && !os::is_folder(*settings.reference)) return settings.reference;
  if (dims.empty() || required_format(old_file).name == "onnx") return std::nullopt;
  const auto source =
      std::filesystem::path(old_file).replace_filename(model_stem(old_file) + ".onnx");
  return std::filesystem::exists(source) ? std::optional<std::string>(source) : std::nullopt;
}

// With --reference the flags use its names, --map too, while NEW is judged against OLD.
CheckSettings in_names_of(const Model& old, const Model& leader, const GateSettings& settings) {
  CheckSettings check = settings.check;
  if (old.failure || (check.only.empty() && !check.task.output)) return check;
  const auto& own = old.info.outputs;
  const auto& theirs = leader.info.outputs;
  const Pairing pairing = failing_within(
      old.path, [&] { return pair_tensors(own, theirs, settings.inputs.map, "output"); });
  const auto rename = [&](std::string& name) {
    const auto pair = std::find_if(pairing.pairs.begin(), pairing.pairs.end(), [&](TensorPair one) {
      return theirs[one.reference].name == name;
    });
    if (pair != pairing.pairs.end()) name = own[pair->own].name;
  };
  std::for_each(check.only.begin(), check.only.end(), rename);
  if (check.task.output) rename(*check.task.output);
  return check;
}

NameMap map_between_sides(const GateSettings& settings) {
  return settings.reference ? NameMap() : settings.inputs.map;
}

// One pair for each thread count, precision and shape.
void measure_files(Gate& gate, const std::string& name, const ModelPair& files,
                   const GateSettings& settings, Task* task, Runtimes& runtimes,
                   const Conditions& conditions, const Control& control) {
  ModelChoices choices = choices_of(settings.inputs, settings.check.only);
  std::optional<Model> leader;
  if (const auto path = leader_for(*files.old_file, settings)) {
    leader = open_model(*path, conditions, control, choices, Hashes::unneeded);
    failing_within(*path, [&] { leader->require_readable(); });
    choices = choices.with_names_of(*leader);
  }
  const Model released = open_model(*files.old_file, conditions, control, choices);
  const std::array models{
      released, open_model(*files.new_file, conditions, control, choices.with_names_of(released))};
  InputSettings feeding = settings.inputs;
  if (settings.reference && os::is_folder(*settings.reference))
    feeding.reference_dir = settings.reference;
  Inputs inputs(feeding, models, leader ? &*leader : models.data());
  const CheckSettings check = leader ? in_names_of(released, *leader, settings) : settings.check;
  if (settings.rehearsal) return;
  if (task != nullptr) task->settings.output = check.task.output;
  const auto cases_of = [&](const Model& model) {
    CaseSettings on_one_device = settings.cases;
    on_one_device.devices = {settings_for(model, settings.cases).device};
    return expand_cases({&model, 1}, on_one_device, inputs.shape_set_count(), runtimes);
  };
  const std::vector<Case> old = cases_of(models[0]);
  const std::vector<Case> fresh = cases_of(models[1]);
  const BenchmarkSettings benchmarking{
      .schedule = {.warm_s = settings.time_s, .seed = settings.inputs.seed},
      .conditions = conditions,
      .judging = judging_of(check, map_between_sides(settings)),
      .task = task};
  const auto count = static_cast<double>(old.size());
  for (std::size_t i = 0; i < old.size() && !control.cancelled(); ++i) {
    measure_pair(gate, name, old[i], fresh[i], benchmarking, inputs, runtimes,
                 control.part(static_cast<double>(i) / count, 1 / count));
  }
}

void measure_models(Gate& gate, const GateSettings& settings, const Conditions& conditions,
                    const Control& control, Notes& notes) {
  auto pairs = pair_models(settings.old_path, settings.new_path);
  if (!settings.pairs.empty())
    std::erase_if(pairs, [&](const auto& pair) { return !settings.pairs.contains(pair.first); });
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);
  Runtimes runtimes(conditions, control);
  const auto count = static_cast<double>(pairs.size());
  double done = 0;
  for (const auto& [name, files] : pairs) {
    if (control.cancelled()) break;
    const Control part = control.part(done++ / count, 1 / count);
    if (!files.old_file) {
      notes.emplace_back(*files.new_file + " is new, so it is not judged");
    } else if (!files.new_file) {
      gate.pairs.push_back({name});
    } else {
      measure_files(gate, name, files, settings, task.get(), runtimes, conditions, part);
    }
  }
  gate.method.reference = settings.old_path;
  gate.outputs_only = is_emulated(conditions.site);
}

}  // namespace

Result run_job(const GateSettings& settings, const Conditions& conditions, const Control& control) {
  const bool saved = is_saved_result(settings.old_path);
  if (saved != is_saved_result(settings.new_path)) {
    fail("{} and {}: one is a saved Result and one is not. Give two of a kind.", settings.old_path,
         settings.new_path);
  }
  Result result;
  Gate& gate = result.findings.emplace<Gate>();
  gate.threshold_percent = settings.threshold_percent;
  gate.strict = settings.strict;
  if (saved) {
    if (open_task(settings.check.task, conditions.timeout_s, control))
      fail("--task needs outputs, and a saved Result holds none. Give it to `run` instead.");
    refuse_unused(settings.inputs.image, {});
    const Result old = read_run(settings.old_path);
    pair_saved_runs(gate, old, read_run(settings.new_path));
    result.notes = {
        Code::separate_runs,
        "a Result holds no outputs, so NEW counts as wrong only where its own run found so"};
  } else {
    const MachineLoad load;
    measure_models(gate, settings, conditions, control, result.notes);
    add_all(result.notes, load.notes(gate, conditions));
  }
  judge_pairs(gate, map_between_sides(settings));
  if (control.cancelled()) gate.verdict = std::max(gate.verdict, GateVerdict::inconclusive);
  return result;
}

}  // namespace nngauge
