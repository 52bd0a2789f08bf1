#include "benchmark/search_time.h"

#include <algorithm>

#include "measure/plan.h"
#include "measure/round_count.h"
#include "os/clock.h"

namespace nngauge {

std::optional<double> search_time_s(std::size_t files, const SearchSettings& settings,
                                    const BenchmarkSettings& benchmarking, Inputs& inputs,
                                    const Control& control) {
  const Model& model = *benchmarking.reference;
  const Conditions conditions = conditions_for_reference(model, benchmarking.conditions);
  const Feed feed = inputs.feed(model);
  const FedCase fed{settings_for(model), feed.tensors};
  const std::int64_t start_ns = os::now_ns();
  double inference_s = 0;
  try {
    inference_s = run_once(fed, conditions, control).rounds[0].closing.stages.run_model_ms / 1000;
  } catch (const UserError&) {
    return std::nullopt;
  }
  // A round loads the model, and has a turn of a few inferences however short its time is.
  const double round_s = os::seconds_since(start_ns) + 3 * inference_s;

  // The cases and rounds of the stages in search.cpp, where about half of the cases go on.
  const auto threads = static_cast<double>(thread_counts(settings, benchmarking.conditions).size());
  const double screened = 2 * static_cast<double>(files);
  const double varied = static_cast<double>(files) * (threads - 1) + 3;
  const double raced = std::min(14.0, (static_cast<double>(files) + varied) / 2);
  const auto fit = [&](int usual, int least = 1) { return rounds_that_fit(round_s, usual, least); };
  const double rounds = screened + fit(2) * varied + fit(4) * (raced + 1) +
                        fit(8) * (raced / 2 + 1) +
                        fit(10, interval_rounds) * std::min(7.0, raced / 2 + 2);
  const std::size_t steps = inputs.sample_count() * std::max<std::size_t>(feed.stream.steps, 1);
  const double checks = (screened + varied) * static_cast<double>(steps - 1);
  // The ports that go on are faster than this first, cold run of the source.
  constexpr double usual_share = 0.6;
  return settings.time_s + usual_share * (rounds * round_s + checks * inference_s);
}

}  // namespace nngauge
