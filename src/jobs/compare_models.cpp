#include "jobs/compare_models.h"

#include <future>
#include <mutex>

#include "base/text.h"
#include "jobs/feeds.h"
#include "measure/plan.h"

namespace nngauge {
namespace {

// The step's result for each index below `count`.
template <class Step>
auto side_by_side(std::size_t count, const Isolation& isolation, const Step& step) {
  const auto policy = isolation.in_process ? std::launch::deferred : std::launch::async;
  std::vector<std::future<decltype(step(0))>> running(count);
  for (std::size_t i = 0; i < count; ++i) running[i] = std::async(policy, step, i);
  std::vector<decltype(step(0))> results(count);
  for (std::size_t i = 0; i < count; ++i) results[i] = running[i].get();
  return results;
}

}  // namespace

Result compare_models(const std::vector<std::string>& paths, const DataRequest& data,
                      const Judging& judging, const Isolation& isolation, const Control& control) {
  std::mutex mutex;
  Control shared = control;
  shared.log = [&](const std::string& model, const std::string& text) {
    const std::scoped_lock lock(mutex);
    control.log(model, text);
  };
  const std::vector<Model> models = side_by_side(paths.size(), isolation, [&](std::size_t i) {
    Model model = open_model(paths[i], isolation, shared, Hashes::unneeded);
    as_model_failure(model.path, [&] { model.require_readable(); });
    return model;
  });

  Feeds feeds(data, models, models.data());
  if (feeds.dataset().sample_count() > 1 || feeds.dataset().shape_set_count() > 1) {
    fail("compare takes one sample in one shape. For more, use `nngauge run {} --reference {}`.",
         shell_word(paths[1]), shell_word(paths[0]));
  }
  Result result;
  std::vector<Workload> workloads;
  for (const Model& model : models) {
    Feed feed = as_model_failure(model.path, [&] { return feeds.of(model, {}); });
    for (std::string& note : feed.notes) add_once(result.notes, std::move(note));
    workloads.push_back({settings_for(model), std::move(feed.tensors)});
  }

  std::vector<Measurement> runs = side_by_side(paths.size(), isolation, [&](std::size_t i) {
    return as_model_failure(paths[i], [&] { return run_once(workloads[i], isolation, shared); });
  });
  std::vector<TensorSet> sets;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Precision precision =
        precision_run_in(models[i], workloads[i].settings, runs[i], result.notes);
    sets.push_back({paths[i], std::move(runs[i].first_outputs), precision});
  }
  result.comparison = compare(sets[0], {sets.begin() + 1, sets.end()}, judging);
  return result;
}

}  // namespace nngauge
