#include "measure/round_count.h"

#include <algorithm>
#include <cmath>

#include "base/codes.h"
#include "base/text.h"

namespace nngauge {
namespace {

// For one case: all the usual rounds if they take no longer than the first, and else as many as
// give an interval, as far as they fit into the second.
constexpr double usual_s = 30;
constexpr double patience_s = 90;
// Of the files of one case's models that stay loaded in the job's process.
constexpr std::uint64_t most_left_bytes = std::uint64_t{512} << 20U;

double turn_s(const Round& round) {
  if (round.turns.empty()) return 0;
  return static_cast<double>(round.turns[0].end_ns - round.turns[0].start_ns) / 1e9;
}

double cold_s(const Round& round) { return round.closing.stages.sum_ms() / 1000; }

const Round& cheapest(const Measurement& measurement) {
  return *std::min_element(
      measurement.rounds.begin(), measurement.rounds.end(),
      [](const Round& a, const Round& b) { return cold_s(a) + turn_s(a) < cold_s(b) + turn_s(b); });
}

// A load that filled the model cache does not tell what the later ones cost.
std::size_t rounds_to_know_cost(const Measurement& measurement) {
  return measurement.rounds[0].closing.remarks.effects.cache() == CacheUse::built ? 2 : 1;
}

bool has_cost(const Measurement& measurement) {
  return !measurement.failure && !measurement.rounds.empty() &&
         measurement.rounds.size() >= rounds_to_know_cost(measurement);
}

int rounds_in_time(const Measurement& measurement, const Schedule& schedule) {
  if (!has_cost(measurement)) return schedule.rounds;
  // Until then a round has its usual share of the warm time, so one more must spend the rest.
  const bool has_time_left = turn_s(measurement.rounds[0]) < schedule.warm_s;
  const int needed = static_cast<int>(rounds_to_know_cost(measurement)) + (has_time_left ? 1 : 0);
  return rounds_that_fit(round_cost_s(measurement), schedule.rounds,
                         std::max(schedule.least_rounds, needed));
}

int rounds_left(const Measurement& measurement, const Schedule& schedule) {
  if (!has_cost(measurement)) return 0;
  return rounds_for(measurement, schedule) - static_cast<int>(measurement.rounds.size());
}

}  // namespace

double round_cost_s(const Measurement& measurement) {
  const Round& round = cheapest(measurement);
  return cold_s(round) + turn_s(round);
}

int rounds_that_fit(double cost_s, int usual, int least) {
  if (cost_s * usual <= usual_s) return usual;
  const auto fitting = static_cast<int>(std::min<double>(interval_rounds, patience_s / cost_s));
  return std::min(usual, std::max(fitting, least));
}

int rounds_in_memory(const Measurement& measurement) {
  const std::uint64_t left = std::max<std::uint64_t>(measurement.rounds[0].closing.left_bytes, 1);
  return static_cast<int>(most_left_bytes / left);
}

int rounds_for(const Measurement& measurement, const Schedule& schedule) {
  if (schedule.least_rounds == 0) return schedule.rounds;
  const int in_memory = std::max(rounds_in_memory(measurement), schedule.least_rounds);
  return std::min(rounds_in_time(measurement, schedule), in_memory);
}

Notes notes_on_rounds(const Measurement& measurement, const Schedule& schedule) {
  const auto rounds = static_cast<int>(measurement.rounds.size());
  if (rounds >= schedule.rounds) return {};
  const std::string why =
      rounds < rounds_in_time(measurement, schedule)
          ? "each load stays in this process's memory"
          : fmt::format("a round takes {} s", three_digits(round_cost_s(measurement)));
  Notes notes{fmt::format("{}, so it had {} of the usual {} rounds", why, rounds, schedule.rounds)};
  if (rounds < interval_rounds && schedule.rounds >= interval_rounds && schedule.warm_s > 0)
    notes.push_back({Code::no_interval, {{"rounds", rounds}}});
  return notes;
}

double time_left_s(const std::vector<Measurement>& all, const Schedule& schedule, double warm_s) {
  double cold = 0;
  double turns = 0;
  for (const Measurement& measurement : all) {
    const int rounds = rounds_left(measurement, schedule);
    if (rounds <= 0) continue;
    cold += rounds * cold_s(cheapest(measurement));
    turns += rounds * turn_s(cheapest(measurement));
  }
  return cold + std::max(turns, warm_s);
}

std::optional<std::string> estimate_of(const std::vector<Measurement>& all,
                                       const Schedule& schedule, double warm_s) {
  if (time_left_s(all, schedule, 0) < long_wait_s) return std::nullopt;
  const auto cost_s = [](const Measurement& one) { return has_cost(one) ? round_cost_s(one) : 0; };
  const Measurement& slowest = *std::max_element(
      all.begin(), all.end(), [&](const auto& a, const auto& b) { return cost_s(a) < cost_s(b); });
  const int rounds = rounds_for(slowest, schedule);
  return fmt::format(
      "measuring will take about {} more: a round of the {} takes {} s{}",
      duration_text(time_left_s(all, schedule, warm_s)), all.size() == 1 ? "case" : "slowest case",
      three_digits(cost_s(slowest)),
      rounds < schedule.rounds
          ? fmt::format(", so it gets {} of the usual {} rounds", rounds, schedule.rounds)
          : "");
}

std::string duration_text(double seconds) {
  return seconds < 90 ? fmt::format("{:.0f} s", 5 * std::ceil(seconds / 5))
                      : fmt::format("{:.0f} min", seconds / 60);
}

}  // namespace nngauge
