// The findings of `run`, on which those of `convert`, `tune` and `gate` build.
#pragma once

#include "result/case.h"

namespace nngauge {

// How a run was measured.
struct Method {
  int rounds = 0;
  double time_s = 0;
  double pause_ms = 0;
  std::uint64_t seed = 0;
  bool in_process = false;
  std::optional<std::string> reference;  // The model, folder or files that say what is right.
  std::vector<int> cores;                // Those that it was pinned to.
  std::optional<double> cool_to_c;
  double sustain_s = 0;
  // With --resolve: how narrow each ratio's interval was to get, and whether all did.
  std::optional<double> resolve_percent;
  std::optional<bool> resolved;
};
NNGAUGE_JSON_DECLARE(Method);

// Among the timed cases whose status is ok. Indexes are into `cases`.
struct Ranking {
  std::size_t fastest = 0;
  std::vector<std::size_t> tied;  // Others that cannot be told from it; with no intervals, all.
  std::optional<std::size_t> runner_up;
  std::optional<Relative> lead;  // The runner-up's latency over the fastest's.
};
NNGAUGE_JSON_DECLARE(Ranking);

// One network at one set of named sizes. Only cases that do the same work are ranked together.
struct Workload {
  std::string name;
  std::optional<std::string> reference;
  std::vector<std::size_t> cases;
  std::optional<Ranking> ranking;
};
NNGAUGE_JSON_DECLARE(Workload);

struct SizePoint {
  std::int64_t size = 0;
  double latency_ms = 0;
  std::size_t case_index = 0;
};
NNGAUGE_JSON_DECLARE(SizePoint);

// The latency of one model with one set of settings, as one size grows.
struct SizeCurve {
  std::string axis;  // The size's name; empty for the number of values in the largest input.
  std::string name;
  CaseLabel label;
  std::vector<SizePoint> points;
};
NNGAUGE_JSON_DECLARE(SizeCurve);

struct Run {
  Method method;
  std::vector<CaseResult> cases;
  std::optional<Ranking> ranking;      // Empty where no right case was timed.
  std::vector<Workload> workloads;     // Where there are several. Each then has its own ranking.
  std::vector<SizeCurve> size_curves;  // src/conclusion/ fills these in.
};
NNGAUGE_JSON_DECLARE(Run);

}  // namespace nngauge
