#include "jobs/compare.h"

#include <algorithm>

#include "backend/formats.h"
#include "base/error.h"
#include "base/text.h"
#include "benchmark/outputs.h"
#include "inputs/loose_tensors.h"
#include "os/folder.h"

namespace nngauge {
namespace {

bool is_model(const std::string& path) { return format_of(path) && !os::is_folder(path); }

TensorHint hint_for_files(const std::vector<std::string>& paths, const CompareSettings& settings) {
  if (const auto model = std::find_if(paths.begin(), paths.end(), is_model); model != paths.end()) {
    fail(
        "{}: this is a model, and another side is not. Give only models or only tensors, or use "
        "`nngauge run MODEL --expect FILE`.",
        *model);
  }
  const auto& shape_sets = settings.inputs.shape_sets;
  const ShapeSet& shapes = shape_sets.front();
  if (!settings.inputs.inputs.empty() || shape_sets.size() > 1 || shapes.size() > shapes.count(""))
    fail("--input and a second --shape are for models, and these are tensors. Leave them out.");
  if (!settings.inputs.dim_sets[0].empty())
    fail("--dim is for models, and these are tensors. Leave it out.");
  refuse_unused(settings.inputs.image, {});
  require_use({settings.inputs.choices.signature}, {}, nullptr);
  TensorHint hint{.dtype = settings.dtype, .rate = settings.inputs.stream.rate};
  if (!shapes.empty()) hint.shape = shapes.at("");
  return hint;
}

void state_layouts(std::vector<std::vector<Tensor>>& sets, const Layouts& layouts) {
  Layouts unused = layouts;
  for (std::vector<Tensor>& set : sets) {
    for (Tensor& tensor : set) {
      state_layout(tensor.info, layouts);
      unused.erase(tensor.info.name);
    }
  }
  if (!unused.empty()) {
    fail(
        "--layout: no tensor is called '{}'. One in a file of its own has that file's name, "
        "without the extension.",
        unused.begin()->first);
  }
}

Operands tensors_of_files(const std::vector<std::string>& paths, const CompareSettings& settings,
                          Notes& notes) {
  const TensorHint hint = hint_for_files(paths, settings);
  const TaskSettings& task = settings.check.task;
  const auto samples = list_operand_samples(paths, task.kind && !task.output);
  const auto read = [samples, hint, &notes, layouts = settings.inputs.choices.layouts,
                     has_task = task.kind.has_value()](std::size_t index) {
    const OperandSample& sample = samples[index];
    TensorSets all{sample.name};
    for (LooseTensors& side : read_operands(sample.paths, hint)) {
      all.sets.push_back(std::move(side.tensors));
      if (index == 0) add_all(notes, side.notes);
      all.notes.push_back(std::move(side.notes));
    }
    state_layouts(all.sets, layouts);
    if (has_task) all.scene.inputs = dumped_inputs(sample.paths[0]);
    return all;
  };
  return {.labels = paths,
          .rows = std::vector(paths.size(), LimitRow::fp32),
          .of_model = !dumped_inputs(samples[0].paths[0]).empty(),
          .samples = samples.size(),
          .read = read};
}

}  // namespace

Result run_job(const CompareSettings& settings, const Conditions& conditions,
               const Control& control) {
  std::vector<std::string> paths = settings.candidates;
  if (paths.size() > 2)
    fail("compare takes a reference and one or two others, not {}.", paths.size());
  paths.insert(paths.begin(), settings.reference);
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);

  Result result;
  const bool of_models = std::all_of(paths.begin(), paths.end(), is_model);
  const Operands operands =
      of_models ? outputs_of_models(paths, settings.inputs, conditions, control, result.notes)
                : tensors_of_files(paths, settings, result.notes);
  if (of_models && operands.samples > 1 && !task) {
    fail("compare takes many samples only with --task. Else use `nngauge run {} --reference {}`.",
         shell_word(paths[1]), shell_word(paths[0]));
  }
  result.findings =
      compare(operands, judging_of(settings.check, settings.inputs.map), task.get(), control);
  return result;
}

}  // namespace nngauge
