#include "benchmark/outputs.h"

#include <future>

#include "accuracy/comparison.h"
#include "base/text.h"
#include "benchmark/reference.h"
#include "measure/plan.h"
#include "models/case.h"
#include "models/open.h"

namespace nngauge {
namespace {

// The step's result for each path. The steps run at once, unless they share this process.
template <class Step>
auto for_each_path(const std::vector<std::string>& paths, const Conditions& conditions,
                   const Step& step) {
  const auto policy = conditions.in_process ? std::launch::deferred : std::launch::async;
  std::vector<std::future<decltype(step(0))>> running(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) running[i] = std::async(policy, step, i);
  std::vector<decltype(step(0))> results(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i)
    results[i] = failing_within<ModelFailure>(paths[i], [&] { return running[i].get(); });
  return results;
}

struct RunningModels {
  std::vector<Model> models;
  std::optional<Inputs> inputs;
  std::vector<Probed> first;                     // What each gave for the first sample,
  std::vector<std::unique_ptr<Sequence>> later;  // and gives for the others.

  TensorSets read(std::size_t sample) {
    const Feed leader = inputs->feed(models[0], {.sample = sample});
    TensorSets all{
        inputs->sample_name(sample), {}, {leader.values, leader.placement, inputs->is_bgr()}};
    all.scene.left_out = {inputs->left_out_before(sample),
                          inputs->left_out_before(inputs->sample_count())};
    for (std::size_t i = 0; i < models.size(); ++i) {
      failing_within<ModelFailure>(models[i].path, [&] {
        all.sets.push_back(sample == 0 ? std::move(first[i].outputs) : later[i]->next());
        all.notes.push_back(inputs->feed(models[i], {.sample = sample}).notes);
      });
    }
    return all;
  }
};

}  // namespace

Comparison compare(const Operands& operands, const Judging& judging, Task* task,
                   const Control& control) {
  const std::vector<std::string>& labels = operands.labels;
  std::vector<Check> checks;
  for (std::size_t i = 1; i < labels.size(); ++i) {
    Judging own = judging;
    own.row = judging.limits.row.value_or(loosest({operands.rows[0], operands.rows[i]}));
    own.randomness = operands.randomness;
    checks.emplace_back(own, task, operands.of_model);
  }
  std::vector<std::vector<Tensor>> first;
  std::vector<Accuracy> of_first;
  for (std::size_t sample = 0; sample < operands.samples; ++sample) {
    control.go_on();
    const TensorSets all = operands.read(sample);
    if (sample == 0) first = all.sets;
    for (std::size_t i = 1; i < labels.size(); ++i) {
      failing_within(labels[i], [&] {
        JudgedSample judged = checks[i - 1].judge_sample(
            {all.name, all.sets[0], all.sets[i], all.scene, false, all.notes[i]});
        if (sample == 0) of_first.push_back(judged.accuracy);
        checks[i - 1].add(std::move(judged));
      });
    }
  }
  Comparison comparison{labels, {}, cosine_matrices(first, of_first)};
  for (std::size_t i = 1; i < labels.size(); ++i) {
    Accuracy& accuracy = comparison.comparisons.emplace_back(checks[i - 1].finish());
    accuracy.label = labels[i];
    if (operands.doubt && accuracy.verdict == Verdict::pass) add_doubt(accuracy, *operands.doubt);
  }
  return comparison;
}

Operands outputs_of_models(const std::vector<std::string>& paths, const InputSettings& settings,
                           const Conditions& conditions, const Control& control, Notes& notes) {
  const Control shared = for_threads(control);
  const auto running = std::make_shared<RunningModels>();
  const ModelChoices choices = choices_of(settings);
  std::vector<Model>& models = running->models =
      for_each_path(paths, conditions, [&](std::size_t i) {
        Model model = open_model(paths[i], conditions, shared, choices, Hashes::unneeded);
        model.require_readable();
        return model;
      });
  for (Model& model : std::span(models).subspan(1))
    choose_names(model, choices.with_names_of(models[0]).names, conditions, control);
  Inputs& inputs = running->inputs.emplace(settings, models, models.data());
  if (inputs.shape_set_count() > 1) {
    fail("compare takes one shape. For more, use `nngauge run {} --reference {}`.",
         shell_word(paths[1]), shell_word(paths[0]));
  }

  Operands operands{.labels = paths, .of_model = true, .samples = inputs.sample_count()};
  std::vector<FedCase> cases;
  for (const Model& model : models) {
    Feed feed = failing_within<ModelFailure>(model.path, [&] { return inputs.feed(model); });
    add_all(notes, feed.notes);
    const LoadSettings& load =
        cases.emplace_back(FedCase{settings_for(model), std::move(feed.tensors)}).settings;
    operands.rows.push_back(loosest(
        {row_for_file(model.info), row_for_run(load.precision, load.device, std::nullopt)}));
    const auto tensors = [&inputs, &model](std::size_t sample) {
      return inputs.feed(model, {.sample = sample}).tensors;
    };
    running->later.push_back(
        run_samples(load, {1, 1, operands.samples}, tensors, conditions, shared));
  }
  std::vector<Notes> noticed(paths.size());
  running->first = for_each_path(paths, conditions, [&](std::size_t i) {
    if (i == 0) return probe_reference(models[0], inputs, {}, conditions, shared);
    Measurement only = run_once(cases[i], conditions, shared);
    noticed[i] = std::move(only.notes);
    return Probed{std::move(only.first_outputs)};
  });
  for (const Notes& more : noticed) add_all(notes, more);
  operands.randomness = running->first[0].randomness;
  operands.doubt = running->first[0].doubt;
  operands.read = [running](std::size_t sample) { return running->read(sample); };
  return operands;
}

}  // namespace nngauge
