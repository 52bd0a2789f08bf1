#include "benchmark/outputs.h"

#include <future>
#include <mutex>

#include "base/text.h"
#include "inputs/inputs.h"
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

}  // namespace

std::vector<TensorSet> outputs_of_models(const std::vector<std::string>& paths,
                                         const InputSettings& settings,
                                         const Conditions& conditions, const Control& control,
                                         Notes& notes) {
  std::mutex mutex;
  Control shared = control;
  shared.log = [&](const std::string& model, const std::string& text) {
    const std::scoped_lock lock(mutex);
    control.log(model, text);
  };
  const std::vector<Model> models = for_each_path(paths, conditions, [&](std::size_t i) {
    Model model = open_model(paths[i], conditions, shared, Hashes::unneeded);
    model.require_readable();
    return model;
  });
  Inputs inputs(settings, models, models.data());
  if (inputs.sample_count() > 1 || inputs.shape_set_count() > 1) {
    fail("compare takes one sample in one shape. For more, use `nngauge run {} --reference {}`.",
         shell_word(paths[1]), shell_word(paths[0]));
  }

  std::vector<FedCase> cases;
  for (const Model& model : models) {
    Feed feed = failing_within<ModelFailure>(model.path, [&] { return inputs.feed(model); });
    add_all(notes, feed.notes);
    cases.push_back({settings_for(model), std::move(feed.tensors)});
  }
  return for_each_path(paths, conditions, [&](std::size_t i) {
    const LoadSettings& load = cases[i].settings;
    Measurement run = run_once(cases[i], conditions, shared);
    const auto computed = run.rounds.front().closing.remarks.effects.arithmetic();
    return TensorSet{paths[i], std::move(run.first_outputs),
                     loosest({row_for_file(models[i].info),
                              row_for_run(load.precision, load.device, computed)})};
  });
}

}  // namespace nngauge
