#include "service/project/parts.h"

#include <algorithm>

#include "base/codes.h"

namespace nngauge {
namespace {

Result run_one(const Request& request, const Site& site, const Control& control,
               bool rehearsal = false) {
  const Conditions conditions = conditions_at(site, request.where);
  const auto run = [&](const auto& stated) -> Result {
    auto settings = stated;
    if constexpr (requires { settings.inputs; }) {
      settings.inputs.shared_dims = request.part.shared_dims;
      settings.inputs.shares_picture_flags = request.part.shares_picture_flags;
    }
    if constexpr (requires { settings.pairs; }) settings.pairs = request.part.pairs;
    if constexpr (requires { settings.rehearsal; }) {
      settings.rehearsal = rehearsal;
    } else if (rehearsal) {
      return {};
    }
    return run_job(std::move(settings), conditions, control);
  };
  return std::visit(run, request.settings);
}

void shift(std::optional<std::size_t>& index, std::size_t by) {
  if (index) *index += by;
}

void join_cases(Run& all, Run part, const std::string& network) {
  if (all.cases.empty()) {
    all.method = part.method;
  } else {
    Method& method = all.method;
    method.rounds = std::max(method.rounds, part.method.rounds);
    method.time_s += part.method.time_s;
    method.sustain_s = std::max(method.sustain_s, part.method.sustain_s);
    method.resolve_percent = std::max(method.resolve_percent, part.method.resolve_percent);
    if (part.method.resolved) method.resolved = method.resolved != false && *part.method.resolved;
    if (method.reference != part.method.reference) method.reference.reset();
  }
  for (CaseResult& item : part.cases) all.cases.emplace_back(std::move(item)).network = network;
}

void add_part(Run& all, Run part, const std::string& network) {
  if (part.workloads.empty()) {
    Workload& only = part.workloads.emplace_back(Workload{.ranking = part.ranking});
    for (std::size_t i = 0; i < part.cases.size(); ++i) only.cases.push_back(i);
  }
  const std::size_t first = all.cases.size();
  for (Workload& workload : part.workloads) {
    workload.name = workload.name.empty() ? network : network + ", " + workload.name;
    workload.reference = part.method.reference;
    for (std::size_t& index : workload.cases) index += first;
    if (auto& ranking = workload.ranking) {
      ranking->fastest += first;
      shift(ranking->runner_up, first);
      for (std::size_t& index : ranking->tied) index += first;
    }
    all.workloads.push_back(std::move(workload));
  }
  join_cases(all, std::move(part), network);
}

void add_part(Gate& all, Gate part, const std::string& network) {
  if (part.pairs.empty()) return;  // Its models are all new.
  all.verdict = all.pairs.empty() ? part.verdict : std::max(all.verdict, part.verdict);
  all.threshold_percent = std::max(all.threshold_percent, part.threshold_percent);
  all.strict = part.strict;
  all.outputs_only = part.outputs_only;
  for (GatePair& pair : part.pairs) {
    shift(pair.old_case, all.cases.size());
    shift(pair.new_case, all.cases.size());
    all.pairs.push_back(std::move(pair));
  }
  join_cases(all, std::move(part), network);
}

void add_part(Profiles& all, Profiles part, const std::string&) {
  std::move(part.profiles.begin(), part.profiles.end(), std::back_inserter(all.profiles));
}

template <class Findings>
void join_as(Result& all, Result& part, const std::string& network) {
  if (!std::holds_alternative<Findings>(part.findings)) return;
  if (!std::holds_alternative<Findings>(all.findings)) all.findings.emplace<Findings>();
  add_part(std::get<Findings>(all.findings), std::get<Findings>(std::move(part.findings)), network);
}

void add_part(Result& all, Result part, const std::string& network) {
  join_as<Run>(all, part, network);
  join_as<Gate>(all, part, network);
  join_as<Profiles>(all, part, network);
  const auto is_of_load = [](const Note& note) { return note.is(Code::busy_machine); };
  if (std::any_of(all.notes.begin(), all.notes.end(), is_of_load))
    std::erase_if(part.notes, is_of_load);
  add_all(all.notes, part.notes);
  all.failures.insert(all.failures.end(), part.failures.begin(), part.failures.end());
}

// A wrong call is found before anything is measured. A later error costs only its own network.
Result run_several(const std::vector<Request>& parts, const Site& site, const Control& control) {
  for (const Request& part : parts)
    failing_within(part.part.network, [&] { run_one(part, site, control.part(0, 0), true); });
  Result all;
  const double share = 1 / static_cast<double>(parts.size());
  double done = 0;
  for (const Request& part : parts) {
    try {
      control.go_on();
      add_part(all, run_one(part, site, control.part(done, share)), part.part.network);
    } catch (const UserError& error) {
      all.failures.push_back(within(part.part.network, error.message()).text);
    } catch (const Cancelled&) {
      if (all.findings.index() == 0) throw;
      break;
    }
    done += share;
  }
  if (all.findings.index() == 0) throw ModelFailure(all.failures.at(0));
  auto* const gate = std::get_if<Gate>(&all.findings);
  if (gate != nullptr && (control.cancelled() || !all.failures.empty()))
    gate->verdict = std::max(gate->verdict, GateVerdict::inconclusive);
  return all;
}

// A name that is given for all networks need not suit each, but should suit one.
void warn_of_unused_dims(const std::vector<Request>& parts, Result& result) {
  const Run* const run = run_of(result);
  if (run == nullptr) return;
  for (const Request& part : parts) {
    for (const std::string& name : part.part.shared_dims) {
      const auto has_it = [&](const CaseResult& item) { return item.dims.contains(name); };
      if (std::none_of(run->cases.begin(), run->cases.end(), has_it))
        add_once(result.notes, {Code::dim_not_used, {{"name", name}}});
    }
  }
}

}  // namespace

Result run_parts(const Request& request, const Site& site, const Control& control) {
  const std::vector<Request>& parts = request.parts;
  if (parts.empty()) return run_one(request, site, control);
  Result result =
      parts.size() == 1 ? run_one(parts[0], site, control) : run_several(parts, site, control);
  warn_of_unused_dims(parts, result);
  add_all(result.notes, request.notes);
  return result;
}

}  // namespace nngauge
