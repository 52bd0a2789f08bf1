#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "jobs/gate.h"

namespace nngauge {
namespace {

Result read_run(const std::string& path) {
  Result result = parse_result(os::map_file(path).text(), path);
  if (!result.run || result.tuning || result.gate || result.porting) {
    fail("{}: this is not the Result of a run. Give files that `nngauge run --json` wrote.", path);
  }
  return result;
}

Json conditions_of(const Result& result) {
  const os::Machine& machine = result.machine;
  return {{"CPU", machine.cpu},
          {"architecture", machine.architecture},
          {"number of cores", machine.cores},
          {"system", machine.system},
          {"governor", machine.governor},
          {"product", machine.product},
          {"--cores", result.run->method.cores},
          {"--pause", result.run->method.pause_ms},
          {"--in-process", result.run->method.in_process}};
}

Json settings_of(const Case& item) {
  return {{"device", item.device},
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

// In any order and layout, and with or without a batch axis.
std::vector<std::size_t> input_sizes(const Case& item) {
  std::vector<std::size_t> sizes;
  sizes.reserve(item.inputs.size());
  for (const TensorInfo& input : item.inputs) sizes.push_back(element_count(input.shape));
  std::sort(sizes.begin(), sizes.end());
  return sizes;
}

// Why the two cannot be compared; empty if they can.
std::string obstacle(const Case& old, const Case& fresh) {
  const bool fed = !old.inputs.empty() && !fresh.inputs.empty();
  if (fed && input_sizes(old) != input_sizes(fresh)) return "input shapes";
  return differences(settings_of(old), settings_of(fresh));
}

std::string file_name(const Case& item) { return std::filesystem::path(item.model).filename(); }

bool is_one_model(const std::vector<Case>& cases) {
  return std::all_of(cases.begin(), cases.end(),
                     [&](const Case& item) { return item.model == cases.front().model; });
}

// The widest ratio that the two intervals allow.
void add_ratio(GatePair& pair, const Case& old, const Case& fresh) {
  if (!old.latency_ms || !fresh.latency_ms) return;
  pair.ratio = fresh.latency_ms->median / old.latency_ms->median;
  const auto& before = old.latency_ms->ci95;
  const auto& after = fresh.latency_ms->ci95;
  if (before && after)
    pair.interval = {after->front() / before->back(), after->back() / before->front()};
}

}  // namespace

bool is_saved_result(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string()) == ".json";
}

Result gate_results(const GateRequest& request) {
  const Result old = read_run(request.old_path);
  const Result fresh = read_run(request.new_path);
  const auto refuse = [&](const std::string& difference) {
    fail(
        "{} and {} differ in {}, so their times cannot be compared. Measure both in the same way, "
        "or give gate the two models.",
        request.old_path, request.new_path, difference);
  };
  if (const auto text = differences(conditions_of(old), conditions_of(fresh)); !text.empty())
    refuse(text);

  Result result{.run = old.run, .gate = Gate{{}, request.threshold_percent, request.strict}};
  std::vector<Case>& cases = result.run->cases;
  const std::size_t old_count = cases.size();
  cases.insert(cases.end(), fresh.run->cases.begin(), fresh.run->cases.end());
  result.run->ranking.reset();
  const bool renamed = is_one_model(old.run->cases) && is_one_model(fresh.run->cases);
  std::vector<bool> taken(cases.size());
  std::string last_obstacle = "their models' names";
  for (std::size_t i = 0; i < old_count; ++i) {
    GatePair& pair = result.gate->pairs.emplace_back(GatePair{file_name(cases[i]), i});
    for (std::size_t j = old_count; j < cases.size() && !pair.new_case; ++j) {
      if (taken[j] || (!renamed && file_name(cases[j]) != pair.name)) continue;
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
  for (Case& item : cases) item.relative.reset();
  result.notes = {
      "warning: these are separate runs, which resolve far less than measuring in turns. A machine "
      "can drift by 15% between them, and the intervals do not show that. If you can, give gate "
      "the two models",
      "a Result holds no outputs, so NEW counts as wrong only where its own run found so"};
  judge_pairs(*result.gate, cases);
  return result;
}

}  // namespace nngauge
