#include "jobs/compare.h"

#include <algorithm>

#include "backend/formats.h"
#include "base/error.h"
#include "benchmark/outputs.h"
#include "inputs/loose_tensors.h"
#include "os/folder.h"

namespace nngauge {
namespace {

bool is_model(const std::string& path) { return format_of(path) && !os::is_folder(path); }

std::vector<TensorSet> read_files(const std::vector<std::string>& paths,
                                  const CompareSettings& settings, Notes& notes) {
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
  TensorHint hint{settings.dtype};
  if (!shapes.empty()) hint.shape = shapes.at("");
  std::vector<TensorSet> sets;
  for (auto& tensors : read_operands(paths, hint, notes))
    sets.push_back({paths[sets.size()], std::move(tensors)});
  return sets;
}

}  // namespace

Result run_job(const CompareSettings& settings, const Conditions& conditions,
               const Control& control) {
  std::vector<std::string> paths = settings.candidates;
  if (paths.size() > 2)
    fail("compare takes a reference and one or two others, not {}.", paths.size());
  paths.insert(paths.begin(), settings.reference);

  Result result;
  const std::vector<TensorSet> sets =
      std::all_of(paths.begin(), paths.end(), is_model)
          ? outputs_of_models(paths, settings.inputs, conditions, control, result.notes)
          : read_files(paths, settings, result.notes);
  result.findings = compare(sets, {settings.row, settings.limits, settings.inputs.map});
  return result;
}

}  // namespace nngauge
