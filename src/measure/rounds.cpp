#include "measure/rounds.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "measure/gpu_turns.h"
#include "measure/round_count.h"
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
      if (c.gpu) c.measurement.rounds.back().closing.gpu_lag = c.gpu->lag();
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
    std::optional<GpuTurns> gpu;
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

  // One long inference among short ones is a runtime's late set-up, and is not counted.
  [[nodiscard]] TurnLimits limits_of(const Case& c) const {
    const Pace& pace = schedule_.pace;
    const bool is_slow = c.loaded->stages().run_model_ms * 1e6 >= static_cast<double>(pace.long_ns);
    return {pace.turn_ns, static_cast<std::int64_t>(schedule_.pause_ms * 1e6), pace.turn_samples,
            pace.settle_ns, is_slow ? pace.long_ns : 0};
  }

  [[nodiscard]] bool clocks_down(const Case& c) const {
    return c.loaded && c.loaded->is_on_gpu() && GpuTurns::suit(limits_of(c));
  }

  void announce_long_turns() const {
    double first_s = 0;
    double turns_s = 0;
    for (const Case& c : cases_) {
      if (!c.loaded) continue;
      const TurnLimits limits = limits_of(c);
      const double run_s = c.loaded->stages().run_model_ms / 1000;
      first_s = std::max(first_s, run_s);
      turns_s += limits.long_ns > 0 && limits.pause_ns == 0 ? run_s : 2 * run_s;
    }
    if (turns_s < long_wait_s) return;
    control_.announce(fmt::format("a first inference took {:.0f} s, so this round may take {} more",
                                  first_s, duration_text(std::max(turns_s, schedule_.warm_s))));
  }

  // Every case gets the same number of turns, and at least one.
  void take_turns() {
    const Pace& pace = schedule_.pace;
    announce_long_turns();
    if (std::any_of(cases_.begin(), cases_.end(), [&](const Case& c) { return clocks_down(c); })) {
      for_each_case([&](std::size_t, Case& c) {
        if (clocks_down(c)) c.gpu.emplace(*c.loaded);
      });
    }
    const double budget_ns = schedule_.warm_s * 1e9;
    std::optional<std::int64_t> start_ns;
    double used = 0;
    for (bool wanted = true; wanted && used < 1 && !control_.cancelled();) {
      wanted = false;
      for_each_case([&](std::size_t, Case& c) {
        if (!c.loaded) return;
        Turn& turn = c.turns.emplace_back(c.gpu ? c.gpu->take(*c.loaded, limits_of(c))
                                                : c.loaded->take_turn(limits_of(c)));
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

// Notes what the case's last round showed, and gives the rounds that it is to have in all.
int rounds_wanted(Measurement& known, const Schedule& schedule) {
  if (known.failure || known.rounds.empty()) return 0;
  if (const auto& warning = known.rounds.back().closing.unload_warning)
    add_once(known.notes, Note(*warning));
  const int own = rounds_for(known, schedule);
  if (own <= std::ssize(known.rounds) && own < schedule.rounds)
    add_all(known.notes, notes_on_rounds(known, schedule));
  return own;
}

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
  Control part = control;
  int rounds = schedule.rounds;
  double warm_left_s = schedule.warm_s;
  std::optional<std::string> estimate;
  for (int round = 0; round < rounds && !playing.empty() && !control.cancelled(); ++round) {
    std::string title = fmt::format("round {} of {}", round + 1, rounds);
    if (time_left_s(all, schedule, 0) >= long_wait_s)
      title +=
          fmt::format(", about {} left", duration_text(time_left_s(all, schedule, warm_left_s)));
    one.seed = random();
    // With any warm time at all, each round has a turn.
    one.warm_s = std::max(warm_left_s / (rounds - round), std::min(schedule.warm_s, 1e-9));
    warm_left_s -= one.warm_s;
    one.pace.enough_samples = schedule.pace.enough_samples / static_cast<std::size_t>(rounds);
    part.progress = [&](double done, const std::string& doing) {
      control.progress((round + done) / rounds, doing.empty() ? title : doing);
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
    rounds = 0;
    std::erase_if(playing, [&](std::size_t index) {
      const int own = rounds_wanted(all[index], schedule);
      rounds = std::max(rounds, own);
      return own <= round + 1;
    });
    if (!estimate) {
      estimate = estimate_of(all, schedule, warm_left_s);
      if (estimate) control.announce(*estimate);
    }
    // Later rounds would give and print the same again.
    one.keeps_outputs = false;
    part.log = Control().log;
    part.announce = Control().announce;
  }
  return all;
}

}  // namespace nngauge
