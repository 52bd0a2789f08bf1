#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "benchmark/gate.h"
#include "result/gpu.h"

namespace nngauge {
namespace {

Json conditions_of(const Result& result) {
  const os::Machine& machine = result.machine;
  const Method& method = run_of(result)->method;
  return {{"CPU", machine.cpu},
          {"architecture", machine.architecture},
          {"number of cores", machine.cores},
          {"system", machine.system},
          {"governor", machine.governor},
          {"product", machine.product},
          {"use of the standalone agent", machine.agent == os::AgentKind::standalone},
          {"--cores", method.cores},
          {"--pause", method.pause_ms},
          {"--in-process", method.in_process}};
}

Json settings_of(const CaseResult& item) {
  return {{"device", item.device},
          {"adapter", adapter_of(item.effective)},
          {"thread count", item.threads},
          {"precision", item.precision},
          {"options", item.options}};
}

// Empty where they are the same.
std::string differences(const Json& old, const Json& fresh) {
  std::vector<std::string> found;
  for (const auto& [key, value] : old.items()) {
    if (value == fresh.at(key)) continue;
    found.push_back(
        fmt::format("{} ({} against {})", key, json_text(value), json_text(fresh.at(key))));
  }
  return join(found, ", ");
}

// Why the two cannot be compared; empty if they can.
std::string obstacle(const CaseResult& old, const CaseResult& fresh) {
  const bool fed = !old.inputs.empty() && !fresh.inputs.empty();
  if (fed && input_sizes(old) != input_sizes(fresh)) return "input shapes";
  if (old.latency_ms && fresh.latency_ms && old.timed_samples.size() != fresh.timed_samples.size())
    return "the samples that were timed";
  return differences(settings_of(old), settings_of(fresh));
}

std::string file_name(const CaseResult& item) {
  return std::filesystem::path(item.model).filename();
}

// How many parts at the end of their paths are the same: 2 for old/int8/a.mnn and new/int8/a.mnn.
std::ptrdiff_t shared_parts(const CaseResult& a, const CaseResult& b) {
  const auto first = split(a.model, '/');
  const auto second = split(b.model, '/');
  return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first -
         first.rbegin();
}

bool is_one_model(const std::vector<CaseResult>& cases) {
  return std::all_of(cases.begin(), cases.end(),
                     [&](const CaseResult& item) { return item.model == cases.front().model; });
}

// The widest ratio that the two intervals allow, and the machine's drift from one run to the other.
void add_ratio(GatePair& pair, const CaseResult& old, const CaseResult& fresh) {
  if (!old.latency_ms || !fresh.latency_ms || fresh.device.is_software()) return;
  pair.ratio = fresh.latency_ms->median / old.latency_ms->median;
  const auto& before = old.latency_ms->ci95;
  const auto& after = fresh.latency_ms->ci95;
  constexpr double drift = 1.15;
  if (before && after) {
    pair.interval = {after->front() / before->back() / drift,
                     after->back() / before->front() * drift};
  }
}

}  // namespace

void pair_saved_runs(Gate& gate, const Result& old, const Result& fresh) {
  const auto refuse = [&](const std::string& difference) {
    fail(
        "{} and {} differ in {}, so their times cannot be compared. Measure both in the same way, "
        "or give gate the two models.",
        label_of(old), label_of(fresh), difference);
  };
  if (const auto text = differences(conditions_of(old), conditions_of(fresh)); !text.empty())
    refuse(text);

  const Run& before = *run_of(old);
  const Run& after = *run_of(fresh);
  gate.method = before.method;
  gate.saved = true;
  std::vector<CaseResult>& cases = gate.cases = before.cases;
  cases.insert(cases.end(), after.cases.begin(), after.cases.end());
  for (CaseResult& item : cases) item.relative.reset();

  // Each old case meets the new ones whose paths are most like its own.
  const bool renamed = is_one_model(before.cases) && is_one_model(after.cases);
  std::vector<bool> taken(cases.size());
  std::string last_obstacle = "their models' names";
  for (std::size_t i = 0; i < before.cases.size(); ++i) {
    std::ptrdiff_t most = renamed ? 0 : 1;
    for (const CaseResult& other : after.cases)
      most = std::max(most, shared_parts(cases[i], other));
    const auto is_closer = [&](std::size_t j) {
      return std::any_of(before.cases.begin(), before.cases.end(), [&](const CaseResult& rival) {
        return shared_parts(rival, cases[j]) > most;
      });
    };
    GatePair& pair = gate.pairs.emplace_back(GatePair{file_name(cases[i]), i});
    for (std::size_t j = before.cases.size(); j < cases.size() && !pair.new_case; ++j) {
      if (taken[j] || shared_parts(cases[i], cases[j]) < most || is_closer(j)) continue;
      if (std::string why = obstacle(cases[i], cases[j]); !why.empty()) {
        last_obstacle = std::move(why);
        continue;
      }
      taken[j] = true;
      pair.new_case = j;
      add_ratio(pair, cases[i], cases[j]);
    }
  }
  if (std::count(taken.begin(), taken.end(), true) == 0) refuse(last_obstacle);
}

}  // namespace nngauge
