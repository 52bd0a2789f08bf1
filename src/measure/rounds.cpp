#include "measure/rounds.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace nngauge {
namespace {

// Short enough that neighbours meet the same machine, long enough to hold several inferences.
constexpr std::int64_t turn_length_ns = 15'000'000;
// More would only make the Result large.
constexpr std::size_t enough_samples = 200'000;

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

  void play_round(int round, const SubjectFactory& make_subject) {
    round_ = round;
    report(0);
    for_each_case([&](std::size_t index, Case& c) {
      if (control_.cancelled()) return;
      c.turns.clear();
      c.samples = 0;
      c.subject = make_subject(index, round);
      c.subject->start();
      if (round == 0) c.measurement.first_outputs = c.subject->outputs();
    });
    if (schedule_.warm_s > 0) take_turns();
    for_each_case([&](std::size_t, Case& c) {
      if (!c.subject) return;
      if (round == 0 && !c.turns.empty()) c.measurement.last_outputs = c.subject->outputs();
      c.measurement.rounds.push_back({c.subject->close(), std::move(c.turns)});
      c.subject.reset();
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
    std::unique_ptr<Subject> subject;  // These three are of the current round.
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
        c.subject.reset();
      } catch (const Cancelled&) {
        c.subject.reset();
      }
    }
  }

  // Every case gets the same number of turns, and at least one.
  void take_turns() {
    const TurnLimits limits{turn_length_ns, static_cast<std::int64_t>(schedule_.pause_ms * 1e6)};
    const double budget_ns = schedule_.warm_s * 1e9 / schedule_.rounds;
    std::optional<std::int64_t> start_ns;
    double used = 0;
    for (bool wanted = true; wanted && used < 1 && !control_.cancelled();) {
      wanted = false;
      for_each_case([&](std::size_t, Case& c) {
        if (!c.subject) return;
        const Turn& turn = c.turns.emplace_back(c.subject->take_turn(limits));
        c.samples += turn.samples_ms.size();
        wanted = wanted || c.samples * schedule_.rounds < enough_samples;
        if (!start_ns) start_ns = turn.start_ns;
        used = static_cast<double>(turn.end_ns - *start_ns) / budget_ns;
      });
      report(used);
    }
  }

  void report(double of_round) const {
    control_.progress((round_ + std::min(of_round, 1.0)) / schedule_.rounds,
                      fmt::format("round {} of {}", round_ + 1, schedule_.rounds));
  }

  const Schedule& schedule_;
  const Control& control_;
  std::mt19937_64 random_;
  std::vector<Case> cases_;
  std::vector<std::size_t> order_;
  int round_ = 0;
};

}  // namespace

Failure failure_of(const UserError& error) {
  return {error.what(), dynamic_cast<const Unavailable*>(&error) != nullptr};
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

std::vector<Measurement> measure_in_rounds(std::size_t count, const SubjectFactory& make_subject,
                                           const Schedule& schedule, const Control& control) {
  Group group(count, schedule, control);
  for (int round = 0; round < schedule.rounds && !control.cancelled(); ++round) {
    group.play_round(round, make_subject);
  }
  return group.take_measurements();
}

}  // namespace nngauge
