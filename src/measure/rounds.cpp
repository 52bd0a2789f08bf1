#include "measure/rounds.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "stats/quantiles.h"

namespace nngauge {
namespace {

class Group {
 public:
  Group(std::size_t count, const Schedule& schedule, const Control& control)
      : schedule_(schedule),
        control_(control),
        random_(schedule.seed),
        cases_(count),
        order_(count) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  void play(const CaseLoader& load_case) {
    for_each_case([&](std::size_t index, Case& c) {
      if (control_.cancelled()) return;
      c.loaded = load_case(index);
      c.loaded->start();
      if (schedule_.keeps_outputs) c.measurement.first_outputs = c.loaded->outputs();
    });
    if (schedule_.warm_s > 0) take_turns();
    for_each_case([&](std::size_t, Case& c) {
      if (!c.loaded) return;
      if (schedule_.keeps_outputs && !c.turns.empty())
        c.measurement.last_outputs = c.loaded->outputs();
      c.measurement.rounds.push_back({c.loaded->close(), std::move(c.turns)});
      c.loaded.reset();
    });
  }

  std::vector<Measurement> take_measurements() {
    std::vector<Measurement> measurements;
    measurements.reserve(cases_.size());
    for (Case& c : cases_) measurements.push_back(std::move(c.measurement));
    return measurements;
  }

 private:
  struct Case {
    Measurement measurement;
    std::unique_ptr<LoadedCase> loaded;
    std::vector<Turn> turns;
    std::size_t samples = 0;
  };

  // In a new random order each time, so that no case always follows the same other.
  void for_each_case(const std::function<void(std::size_t, Case&)>& act) {
    // Not std::shuffle, whose order differs between standard libraries.
    for (std::size_t i = order_.size(); i > 1; --i) std::swap(order_[i - 1], order_[random_() % i]);
    for (const std::size_t index : order_) {
      Case& c = cases_[index];
      if (c.measurement.failure) continue;
      try {
        act(index, c);
      } catch (const UserError& error) {
        c.measurement.failure = failure_of(error);
        c.loaded.reset();
      } catch (const Cancelled&) {
        c.loaded.reset();
      }
    }
  }

  // Every case gets the same number of turns, and at least one.
  void take_turns() {
    const Pace& pace = schedule_.pace;
    const TurnLimits limits{pace.turn_ns, static_cast<std::int64_t>(schedule_.pause_ms * 1e6),
                            pace.turn_samples, pace.settle_ns};
    const double budget_ns = schedule_.warm_s * 1e9;
    std::optional<std::int64_t> start_ns;
    double used = 0;
    for (bool wanted = true; wanted && used < 1 && !control_.cancelled();) {
      wanted = false;
      for_each_case([&](std::size_t, Case& c) {
        if (!c.loaded) return;
        Turn& turn = c.turns.emplace_back(c.loaded->take_turn(limits));
        if (pace.medians_only) turn.samples_ms = std::vector{median(turn.samples_ms)};
        c.samples += turn.samples_ms.size();
        wanted = wanted || c.samples < pace.enough_samples;
        if (!start_ns) start_ns = turn.start_ns;
        used = static_cast<double>(turn.end_ns - *start_ns) / budget_ns;
      });
      control_.progress(std::min(used, 1.0), "");
    }
  }

  const Schedule& schedule_;
  const Control& control_;
  std::mt19937_64 random_;
  std::vector<Case> cases_;
  std::vector<std::size_t> order_;
};

}  // namespace

void shift_turns(std::vector<Measurement>& measurements, std::int64_t ns) {
  for (Measurement& measurement : measurements) {
    for (Round& round : measurement.rounds) {
      for (Turn& turn : round.turns) {
        turn.start_ns += ns;
        turn.end_ns += ns;
      }
    }
  }
}

Series series_of(const Measurement& measurement) {
  Series series;
  for (const Round& round : measurement.rounds) {
    // Only a round that was cancelled, and so the last, can lack the turns that others have.
    if (round.turns.empty()) break;
    auto& turns = series.emplace_back();
    for (const Turn& turn : round.turns) turns.push_back(turn.samples_ms);
  }
  return series;
}

std::vector<Measurement> play_round(std::size_t count, const CaseLoader& load_case,
                                    const Schedule& schedule, const Control& control) {
  Group group(count, schedule, control);
  group.play(load_case);
  return group.take_measurements();
}

std::vector<Measurement> measure_in_rounds(std::size_t count, const RoundPlayer& play,
                                           const Schedule& schedule, const Control& control) {
  std::vector<Measurement> all(count);
  std::vector<std::size_t> playing(count);
  std::iota(playing.begin(), playing.end(), 0);
  std::mt19937_64 random(schedule.seed);
  Schedule one = schedule;
  one.rounds = 1;
  one.warm_s /= schedule.rounds;
  one.pace.enough_samples /= static_cast<std::size_t>(schedule.rounds);
  Control part = control;
  for (int round = 0; round < schedule.rounds && !playing.empty() && !control.cancelled();
       ++round) {
    one.seed = random();
    part.progress = [&](double done, const std::string& doing) {
      control.progress(
          (round + done) / schedule.rounds,
          doing.empty() ? fmt::format("round {} of {}", round + 1, schedule.rounds) : doing);
    };
    part.progress(0, "");
    std::vector<Measurement> played;
    try {
      played = play(playing, one, part);
    } catch (const Cancelled&) {
      break;
    }
    for (std::size_t i = 0; i < playing.size(); ++i) {
      Measurement& fresh = played.at(i);
      Measurement& known = all[playing[i]];
      if (round == 0) {
        known = std::move(fresh);
        continue;
      }
      known.failure = fresh.failure;
      std::move(fresh.rounds.begin(), fresh.rounds.end(), std::back_inserter(known.rounds));
    }
    std::erase_if(playing, [&](std::size_t index) { return all[index].failure.has_value(); });
    // Later rounds would give and print the same again.
    one.keeps_outputs = false;
    part.log = Control().log;
  }
  return all;
}

}  // namespace nngauge
