#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/views/cases.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

bool any_case(const Run& run, bool (*holds)(const Case&)) {
  return std::any_of(run.cases.begin(), run.cases.end(), holds);
}

std::string lead_text(const Ranking& ranking) {
  if (!ranking.runner_up || !ranking.lead) return "";
  const auto& interval = ranking.lead->ci95;
  return fmt::format("; next is case {}, {} times as long{}", *ranking.runner_up + 1,
                     number_text(ranking.lead->ratio),
                     interval ? fmt::format(" ({} to {})", number_text(interval->front()),
                                            number_text(interval->back()))
                              : "");
}

Line ranking_line(const Run& run, const CaseNames& names) {
  const Ranking& ranking = *run.ranking;
  const Case& best = run.cases.at(ranking.fastest);
  const auto name = [&](std::size_t index) {
    const auto& latency = run.cases.at(index).latency_ms;
    return fmt::format("case {}, {}{}", index + 1, case_name(run.cases, names, index),
                       latency ? ", " + number_text(latency->median) + " ms" : "");
  };
  const char* const right = best.accuracy ? " right" : "";

  if (!ranking.runner_up && ranking.tied.empty()) {
    const char* const only = best.accuracy ? "right case" : "case that was timed";
    return {"", fmt::format("The only {}: {}.", only, name(ranking.fastest)),
            best.accuracy ? Tone::good : Tone::plain};
  }
  if (ranking.tied.empty()) {
    return {"", fmt::format("Fastest{}: {}{}.", right, name(ranking.fastest), lead_text(ranking)),
            Tone::good};
  }
  if (!best.latency_ms || !best.latency_ms->ci95) {
    return {"",
            fmt::format("Too few rounds to tell which{} case is fastest; it takes --rounds 6. "
                        "The lowest median: {}.",
                        right, name(ranking.fastest)),
            Tone::warning};
  }
  std::vector<std::string> leaders{name(ranking.fastest)};
  for (const auto index : ranking.tied) leaders.push_back(name(index));
  return {"",
          fmt::format("The fastest{} cases cannot be told apart: {}.", right, join(leaders, "; ")),
          Tone::warning};
}

}  // namespace

std::vector<Line> conclusion(const Run& run, const CaseNames& names) {
  const auto ran = [](const Case& item) {
    return item.status == Status::ok || item.status == Status::inaccurate;
  };
  if (!any_case(run, ran)) return {{"", "No case ran.", Tone::bad}};

  std::vector<Line> lines;
  if (run.ranking) {
    lines.push_back(ranking_line(run, names));
  } else if (!any_case(run, [](const Case& item) { return item.status == Status::ok; })) {
    lines.push_back({"", "No case gave the right result.", Tone::bad});
  } else if (!any_case(run, [](const Case& item) { return item.latency_ms.has_value(); })) {
    lines.push_back({"", "No warm inference was timed, so the cases are not ranked."});
  }
  if (!any_case(run, [](const Case& item) { return item.accuracy.has_value(); })) {
    const auto& reference = run.method.reference;
    const std::string why =
        reference ? *reference + " has nothing for these outputs" : "give --reference or --expect";
    lines.push_back({"", fmt::format("Accuracy was not checked: {}.", why), Tone::warning});
  }
  return lines;
}

}  // namespace nngauge::report
