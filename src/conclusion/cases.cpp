// The conclusions of the commands that have cases: run, convert, tune and gate.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.h"
#include "conclusion/draft.h"
#include "conclusion/names.h"
#include "conclusion/quantising.h"

namespace nngauge {
namespace {

Indexes with_status(const Run& run, Status status) {
  Indexes found;
  for (std::size_t i = 0; i < run.cases.size(); ++i) {
    if (run.cases[i].status == status) found.push_back(i);
  }
  return found;
}

bool has_status(const Run& run, Status status) { return !with_status(run, status).empty(); }

Indexes right_on_software(const Run& run) {
  Indexes found = with_status(run, Status::ok);
  std::erase_if(found, [&](std::size_t i) { return !run.cases[i].device.is_software(); });
  return found;
}

bool none_ran_right(const Run& run) {
  return !has_status(run, Status::ok) && !has_status(run, Status::unproven);
}

void set_outcome(const Run& run, Draft& draft) {
  draft.failed =
      none_ran_right(run) || has_status(run, Status::inaccurate) || has_status(run, Status::error);
  std::set<std::string> proven;
  for (const std::size_t i : with_status(run, Status::ok)) proven.insert(run.cases[i].model);
  for (const std::size_t i : with_status(run, Status::unproven))
    draft.unproven = draft.unproven || !proven.contains(run.cases[i].model);
}

// What a case's pass rests on.
void say_grounds(const Run& run, std::size_t index, Draft& draft) {
  const auto& accuracy = run.cases.at(index).accuracy;
  if (!accuracy) return;
  draft.say(accuracy->task ? accuracy->task->cause
                           : Message(Code::limits_met, {{"limits", accuracy->precision}}),
            Tone::plain, {index});
}

double latency_ms(const CaseResult& item) { return item.latency_ms.value_or(Latency()).median; }

std::vector<Argument> about_case(const Run& run, std::size_t index) {
  const CaseResult& item = run.cases.at(index);
  return {{"checked", item.accuracy.has_value()},
          {"number", index + 1},
          {"name", item.name},
          {"ms", latency_ms(item)}};
}

std::vector<Argument> about_ratio(const Relative& relative) {
  return {
      {"ratio", relative.ratio}, {"low", relative.ci95->front()}, {"high", relative.ci95->back()}};
}

void warn_of_case(const Run& run, std::size_t index, Draft& draft) {
  const CaseResult& item = run.cases[index];
  if (item.accuracy) draft.raise(*item.accuracy, {index});
  draft.raise(item.notes, {index});
  if (item.effective.may_hide_cpu_parts()) draft.warn(Code::cpu_parts_unknown, {index});
  if (item.effective.is_from_test_double()) draft.warn(Code::test_double, {index});
  if (item.precision == Precision::fp16 && item.effective.arithmetic() == Arithmetic::fp32)
    draft.warn({Code::fp16_no_effect, {{"effect", Arithmetic::fp32}}}, {index});
  if (item.latency_ms && item.latency_ms->unstable) draft.warn(Code::unstable, {index});
  // A step in a hundred may meet a busy machine.
  if (const auto& stream = item.stream; stream && stream->hop_ms && stream->missed_share > 0.01) {
    draft.warn({Code::misses_deadline,
                {{"percent", 100 * *stream->missed_share}, {"ms", *stream->hop_ms}}},
               {index});
  }
  if (const auto& sustained = item.sustained; sustained && sustained->slowed_at_s) {
    draft.warn({Code::slowed,
                {{"seconds", *sustained->slowed_at_s},
                 {"first_ms", sustained->first.latency_ms},
                 {"last_ms", sustained->last.latency_ms}}},
               {index});
  }
}

void say_refusal(const Refusal& refusal, std::size_t index, Draft& draft) {
  if (!refusal.nodes.empty()) {
    draft.say({Code::nodes_blamed,
               {{"number", index + 1},
                {"count", refusal.nodes.size()},
                {"types", join(refusal.op_types, ", ")}}},
              Tone::bad, {index});
  }
  if (refusal.end == BlameEnd::out_of_time)
    draft.warn({Code::blame_out_of_time, {{"runs", refusal.runs}}}, {index});
  if (refusal.end == BlameEnd::no_part_fails) draft.warn(Code::no_part_fails, {index});
  if (refusal.end == BlameEnd::every_part_fails) draft.warn(Code::every_part_fails, {index});
}

void warn_of_cases(const Run& run, Draft& draft) {
  for (std::size_t i = 0; i < run.cases.size(); ++i) warn_of_case(run, i, draft);
}

// A port may have another layout, no batch axis, or lack an input that nothing reads.
bool differ_in_size(const CaseResult& a, const CaseResult& b) {
  const auto first = input_sizes(a);
  const auto second = input_sizes(b);
  return !std::includes(first.begin(), first.end(), second.begin(), second.end()) &&
         !std::includes(second.begin(), second.end(), first.begin(), first.end());
}

void warn_of_sizes(const Run& run, Indexes timed, Draft& draft) {
  std::erase_if(timed, [&](std::size_t i) { return !run.cases[i].latency_ms; });
  const auto shapes = [&](std::size_t index) {
    std::vector<std::string> texts;
    for (const TensorInfo& input : run.cases[index].inputs)
      texts.push_back(shape_text(input.shape));
    return join(texts, " ");
  };
  for (const std::size_t other : timed) {
    if (!differ_in_size(run.cases[timed[0]], run.cases[other])) continue;
    return draft.warn({Code::sizes_differ,
                       {{"first", timed[0] + 1},
                        {"shape", shapes(timed[0])},
                        {"other", other + 1},
                        {"other_shape", shapes(other)}}},
                      timed);
  }
}

void say_bad_steps(const Run& run, Draft& draft) {
  for (const std::size_t i : with_status(run, Status::inaccurate)) {
    if (const auto& stream = run.cases[i].stream; stream && stream->first_bad_step)
      draft.say({Code::first_bad_step, {{"number", i + 1}, {"step", *stream->first_bad_step}}},
                Tone::bad, {i});
  }
}

void say_resolution(const Run& run, Draft& draft) {
  const Method& method = run.method;
  if (!method.resolved || !method.resolve_percent) return;
  const auto is_timed = [](const CaseResult& item) { return item.latency_ms.has_value(); };
  if (std::count_if(run.cases.begin(), run.cases.end(), is_timed) < 2)
    return draft.warn(Code::nothing_to_resolve);
  const std::vector<Argument> args{{"percent", fmt::format("{:g}", *method.resolve_percent)},
                                   {"rounds", method.rounds}};
  if (*method.resolved) return draft.say({Code::resolved, args}, Tone::plain);
  draft.warn({Code::not_resolved, args});
}

void say_what_failed(const Run& run, Draft& draft) {
  for (const auto& [status, code] : {std::pair(Status::inaccurate, Code::some_wrong),
                                     std::pair(Status::error, Code::some_did_not_run)}) {
    if (const Indexes found = with_status(run, status); !found.empty())
      draft.say({code, {{"count", found.size()}}}, Tone::bad, found);
  }
}

// Where no one case is the fastest.
void say_count(const Run& run, const Indexes& right, std::size_t count, Draft& draft) {
  const bool checked = std::all_of(
      right.begin(), right.end(), [&](std::size_t i) { return run.cases[i].accuracy.has_value(); });
  const Tone tone = checked && right.size() == count ? Tone::good : Tone::plain;
  const std::size_t ran = right.size() + with_status(run, Status::inaccurate).size() +
                          with_status(run, Status::unproven).size();
  draft.say({checked ? Code::cases_checked : Code::cases_ran,
             {{"right", checked ? right.size() : ran}, {"count", count}}},
            draft.failed ? Tone::bad : tone, right);
}

// The search ended after its checks.
void conclude_untimed(const Tuning& tuning, Draft& draft) {
  Indexes right;
  for (std::size_t i = 0; i < tuning.cases.size(); ++i) {
    if (tuning.fates[i] == Fate::screened) right.push_back(i);
    if (tuning.fates[i] == Fate::screened || tuning.cases[i].status == Status::inaccurate)
      warn_of_case(tuning, i, draft);
  }
  const auto twins = std::count(tuning.fates.begin(), tuning.fates.end(), Fate::no_effect);
  say_count(tuning, right, tuning.cases.size() - static_cast<std::size_t>(twins), draft);
}

void say_ranking(const Run& run, const Ranking& ranking, Draft& draft) {
  const CaseResult& best = run.cases.at(ranking.fastest);
  const auto about_best = about_case(run, ranking.fastest);
  if (ranking.tied.empty()) {
    draft.say({ranking.runner_up ? Code::fastest : Code::only_case, about_best},
              best.accuracy ? Tone::good : Tone::plain, {ranking.fastest});
    say_grounds(run, ranking.fastest, draft);
    if (!ranking.runner_up || !ranking.lead || !ranking.lead->ci95) return;
    auto args = about_ratio(*ranking.lead);
    args.emplace_back("number", *ranking.runner_up + 1);
    return draft.say({Code::runner_up, args}, Tone::plain, {*ranking.runner_up});
  }
  Indexes leaders = ranking.tied;
  leaders.insert(leaders.begin(), ranking.fastest);
  const auto lacks_interval = [&](std::size_t i) {
    return !run.cases.at(i).latency_ms.value_or(Latency()).ci95;
  };
  if (std::any_of(leaders.begin(), leaders.end(), lacks_interval))
    return draft.say({Code::too_few_rounds, about_best}, Tone::warning, leaders);
  std::vector<std::string> list;
  for (const std::size_t i : leaders) {
    list.push_back(fmt::format("case {}, {}, {} ms", i + 1, run.cases.at(i).name,
                               three_digits(latency_ms(run.cases.at(i)))));
  }
  draft.say({Code::tie, {about_best.front(), {"list", join(list, "; ")}}}, Tone::warning, leaders);
}

// Each has a sentence of its own, unless it is just one point of a curve.
void say_workloads(const Run& run, Draft& draft) {
  std::set<std::size_t> drawn;
  for (const SizeCurve& curve : run.size_curves) {
    for (const SizePoint& point : curve.points) drawn.insert(point.case_index);
  }
  for (const Workload& workload : run.workloads) {
    const auto& ranking = workload.ranking;
    if (!ranking || (workload.cases.size() == 1 && drawn.contains(workload.cases[0]))) continue;
    Draft own;
    say_ranking(run, *ranking, own);
    draft.say(within(workload.name, own.conclusion), own.conclusion.tone, own.conclusion.cases);
  }
  for (const SizeCurve& curve : run.size_curves) {
    const SizePoint& first = curve.points.front();
    const SizePoint& last = curve.points.back();
    if (curve.axis.empty() || run.cases[first.case_index].status != Status::ok ||
        run.cases[last.case_index].status != Status::ok) {
      continue;
    }
    draft.say({Code::latency_by_size,
               {{"name", curve.name},
                {"axis", curve.axis},
                {"first", first.size},
                {"first_ms", first.latency_ms},
                {"last", last.size},
                {"last_ms", last.latency_ms}}},
              Tone::plain, {first.case_index, last.case_index});
  }
}

Message why_dropped(const CaseResult& item, Fate fate) {
  if (item.error) return item.cause.value_or(*item.error);
  if (fate == Fate::over_limit) {
    return {Code::dropped_over_limit,
            {{"memory_mb", item.peak_rss_mb.value_or(0)},
             {"size_mb", static_cast<double>(item.size_bytes) / (1 << 20)}}};
  }
  if (item.status == Status::ok && item.device.is_software()) return Code::dropped_as_software;
  if (!item.accuracy) return Code::dropped_untimed;
  if (const auto doubts = doubts_of(*item.accuracy);
      item.status == Status::unproven && !doubts.empty())
    return {Code::dropped_as_unproven, {{"cause", doubts[0]}}};
  for (const OutputAccuracy& output : item.accuracy->outputs) {
    if (output.verdict == Verdict::fail)
      return {Code::dropped_as_wrong, {{"output", output.name}, {"reason", output.reason}}};
  }
  return Code::dropped_untimed;
}

}  // namespace

void conclude(const Run& run, Draft& draft) {
  set_outcome(run, draft);
  warn_of_cases(run, draft);
  Indexes all(run.cases.size());
  std::iota(all.begin(), all.end(), 0);
  if (run.workloads.empty()) warn_of_sizes(run, all, draft);
  for (const Workload& workload : run.workloads) warn_of_sizes(run, workload.cases, draft);
  const Indexes unproven = with_status(run, Status::unproven);
  if (none_ran_right(run)) {
    draft.say(has_status(run, Status::inaccurate) ? Code::no_case_right : Code::no_case_ran,
              Tone::bad);
    return say_bad_steps(run, draft);
  }
  if (run.ranking) {
    say_ranking(run, *run.ranking, draft);
  } else if (has_status(run, Status::ok) && (draft.machine.emulated || !run.workloads.empty() ||
                                             !right_on_software(run).empty())) {
    say_count(run, with_status(run, Status::ok), run.cases.size(), draft);
    say_workloads(run, draft);
  } else if (has_status(run, Status::ok)) {
    draft.say(Code::not_ranked, Tone::plain);
  } else {
    draft.say(Code::no_case_proven, Tone::warning, unproven);
  }
  say_resolution(run, draft);
  say_what_failed(run, draft);
  say_bad_steps(run, draft);
  if (!unproven.empty() && has_status(run, Status::ok))
    draft.say({Code::some_unproven, {{"count", unproven.size()}}}, Tone::warning, unproven);

  Indexes unchecked = with_status(run, Status::ok);
  std::erase_if(unchecked, [&](std::size_t i) { return run.cases[i].accuracy.has_value(); });
  if (unchecked.empty()) return;
  const auto& reference = run.method.reference;
  draft.warn(reference ? Message(Code::reference_has_nothing, {{"reference", *reference}})
                       : Message(Code::accuracy_not_checked),
             unchecked);
}

void conclude(const Conversions& all, Draft& draft) {
  set_outcome(all, draft);
  const Indexes right = with_status(all, Status::ok);
  const Tone tone = right.size() == all.cases.size() ? Tone::good : Tone::warning;
  draft.say({Code::ports_checked, {{"right", right.size()}, {"count", all.cases.size()}}},
            draft.failed ? Tone::bad : tone, right);
  for (std::size_t i = 0; i < all.cases.size(); ++i) {
    if (const auto& refusal = all.conversions[i].refusal) say_refusal(*refusal, i, draft);
    say_quantising(all.conversions[i], all.cases[i], i, draft);
    draft.raise(all.conversions[i].steps, {i});
    warn_of_case(all, i, draft);
  }
  say_bad_steps(all, draft);
}

void conclude(Tuning& tuning, Draft& draft) {
  std::set<std::string> files;
  for (std::size_t i = 0; i < tuning.cases.size(); ++i) {
    const CaseResult& item = tuning.cases[i];
    if (tuning.fates[i] <= Fate::over_limit && files.insert(item.model).second)
      tuning.dropped.push_back({why_dropped(item, tuning.fates[i]), {i}, Tone::warning});
  }
  const auto& fates = tuning.fates;
  if (draft.machine.emulated && std::count(fates.begin(), fates.end(), Fate::screened) > 0)
    return conclude_untimed(tuning, draft);
  if (const Indexes right = right_on_software(tuning);
      !right.empty() && right == with_status(tuning, Status::ok)) {
    draft.unproven = true;
    for (const std::size_t i : right) warn_of_case(tuning, i, draft);
    return draft.say({Code::no_winner_on_software, {{"count", right.size()}}}, Tone::warning,
                     right);
  }
  // A search drops what is wrong, so only the lack of a winner fails it.
  const bool only_unproven =
      !tuning.best && !has_status(tuning, Status::ok) && has_status(tuning, Status::unproven);
  draft.failed = !tuning.best && !only_unproven;
  draft.unproven = only_unproven;
  if (only_unproven) {
    warn_of_case(tuning, with_status(tuning, Status::unproven)[0], draft);
    return draft.say(Code::no_case_proven, Tone::warning);
  }
  if (!tuning.best)
    return draft.say(tuning.front.empty() ? Code::no_winner : Code::search_unfinished, Tone::bad);

  const std::size_t best = *tuning.best;
  const bool stands = tuning.confirmed || !tuning.tied.empty();
  draft.say({Code::best, about_case(tuning, best)}, stands ? Tone::good : Tone::warning, {best});
  say_grounds(tuning, best, draft);
  if (const auto& gain = tuning.speedup; gain && gain->ci95 && tuning.baseline != best)
    draft.say({Code::speedup, about_ratio(*gain)}, Tone::plain, {best});
  if (tuning.confirmed) {
    draft.say(Code::confirmed, Tone::plain, {best});
  } else if (stands) {
    std::vector<std::string> list;
    list.reserve(tuning.tied.size());
    for (const std::size_t i : tuning.tied)
      list.push_back(fmt::format("case {}, {}", i + 1, tuning.cases[i].name));
    draft.say({Code::tune_tie, {{"list", join(list, "; ")}}}, Tone::warning, tuning.tied);
  } else {
    draft.warn(Code::not_confirmed, {best});
  }
  warn_of_case(tuning, best, draft);
}

void conclude(Gate& gate, Draft& draft) {
  const auto worst_allowed = gate.strict ? GateVerdict::pass : GateVerdict::inconclusive;
  draft.failed =
      gate.verdict > worst_allowed || none_ran_right(gate) || has_status(gate, Status::error);
  draft.unproven = gate.verdict == GateVerdict::inconclusive;
  Indexes deciding;
  for (GatePair& pair : gate.pairs) {
    pair.label = pair.name;
    if (!pair.new_case) continue;
    CaseLabel label = gate.cases[*pair.new_case].label;
    label.model = pair.name;
    pair.label = name_of(label);
    for (const Message& change : pair.changes) draft.warn(change, {*pair.new_case});
    if (pair.verdict == gate.verdict) deciding.push_back(*pair.new_case);
  }
  constexpr std::array sentences{std::pair(Code::gate_pass, Tone::good),
                                 std::pair(Code::gate_inconclusive, Tone::warning),
                                 std::pair(Code::gate_regressed, Tone::bad)};
  const auto [code, tone] = sentences.at(static_cast<std::size_t>(gate.verdict));
  draft.say(code, tone, deciding);
  say_bad_steps(gate, draft);
  warn_of_cases(gate, draft);
}

}  // namespace nngauge
