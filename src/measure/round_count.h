// Fits the number of rounds to slow cases; docs/method.md gives the rule.
//
// It goes by what rounds have measured and never by a clock, so that a job that is taken up again
// from its journal plans the same rounds.
#pragma once

#include "measure/rounds.h"

namespace nngauge {

// So many rounds give an interval.
inline constexpr int interval_rounds = 6;

// What a case's cheapest round took, however little warm time it had: the cold stages and one turn.
// It needs a round.
double round_cost_s(const Measurement& measurement);

// From `least` to `usual`.
int rounds_that_fit(double cost_s, int usual, int least);

// For a case whose models stay loaded in the job's process: how many fit there. It needs a round.
int rounds_in_memory(const Measurement& measurement);

// How many rounds the case is to have in all. It needs a round.
int rounds_for(const Measurement& measurement, const Schedule& schedule);

// Of a case that has had all its rounds: why they were fewer than the schedule's, if they were.
Notes notes_on_rounds(const Measurement& measurement, const Schedule& schedule);

// What the cases' remaining rounds will take, with `warm_s` left for their turns.
double time_left_s(const std::vector<Measurement>& all, const Schedule& schedule, double warm_s);

// What to announce of the rounds that are left. Empty where the wait is short, or not known yet.
std::optional<std::string> estimate_of(const std::vector<Measurement>& all,
                                       const Schedule& schedule, double warm_s);

// A wait of so many seconds is announced.
inline constexpr double long_wait_s = 15;

// Rounded as an estimate is: "25 s", "7 min".
std::string duration_text(double seconds);

}  // namespace nngauge
