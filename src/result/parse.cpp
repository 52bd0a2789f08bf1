#include <algorithm>

#include "base/parse_json.h"
#include "result/result.h"

namespace nngauge {
namespace {

constexpr std::string_view cure = "Give a file that nngauge wrote with --json.";

Json json_of(std::string_view text, const std::string& file) {
  try {
    return parse_json(text);
  } catch (const UserError& error) {
    fail("{} is not a Result: {}. {}", file, error.what(), cure);
  }
}

void check_schema(const Json& json, const std::string& file) {
  const auto schema = json.find("schema");
  if (schema == json.end() || !schema->is_number_integer() || *schema < 1) {
    fail("{} is not a Result: it has no \"schema\" number. {}", file, cure);
  }
  if (*schema > result_schema) {
    fail("{} has schema {}, and this nngauge reads up to schema {}. Open it with a newer nngauge.",
         file, schema->dump(), result_schema);
  }
}

using Indexes = std::initializer_list<std::optional<std::size_t>>;

void check_cases(const Run& run, const char* what, Indexes indexes) {
  const std::size_t count = run.cases.size();
  if (std::max(indexes) >= count) fail("its {} points beyond its {} cases", what, count);
}

void check_result(const Result& result);

// Reports rely on what these check.
template <class T>
void check(const T&) {}

void check(const Conversions& all) {
  if (all.conversions.size() != all.cases.size())
    fail("it does not have one conversion for each case");
}

void check(const Tuning& tuning) {
  check_cases(tuning, "search", {tuning.best, tuning.baseline});
  for (const std::size_t index : tuning.front) check_cases(tuning, "front", {index});
  for (const std::size_t index : tuning.tied) check_cases(tuning, "search", {index});
  for (const Statement& dropped : tuning.dropped) {
    for (const std::size_t index : dropped.cases) check_cases(tuning, "search", {index});
  }
  if (tuning.fates.size() != tuning.cases.size()) fail("it does not have one fate for each case");
}

void check(const Gate& gate) {
  for (const GatePair& pair : gate.pairs) check_cases(gate, "gate", {pair.old_case, pair.new_case});
}

void check(const Comparison& comparison) {
  const auto count = comparison.labels.size();
  if (count != 0 && count != comparison.comparisons.size() + 1) {
    fail("it has {} labels for a reference and {} candidates", count,
         comparison.comparisons.size());
  }
  const auto fits = [&](const auto& list) { return list.size() == count; };
  for (const auto& [tensor, rows] : comparison.cosine_matrices) {
    if (!fits(rows) || !std::all_of(rows.begin(), rows.end(), fits)) {
      fail("one of its cosine matrices is not {0} by {0}", count);
    }
  }
}

void check(const Profiles& all) {
  for (const Profile& profile : all.profiles) {
    for (const auto& event : profile.timeline) {
      if (event.operator_index >= profile.operators.size()) {
        fail("a timeline points beyond its {} operators", profile.operators.size());
      }
    }
  }
}

void check(const Divergence& divergence) {
  if (divergence.first && divergence.first->layer >= divergence.layers.size()) {
    fail("its first wrong layer is beyond its {} layers", divergence.layers.size());
  }
}

void check(const SideBySide& several) {
  for (const Result& inner : several.results) check_result(inner);
  const Run none;
  for (const SideBySideRow& row : several.rows) {
    if (row.cases.size() != several.results.size()) fail("a row does not fit its results");
    for (std::size_t i = 0; i < row.cases.size(); ++i) {
      const Run* const run = run_of(several.results[i]);
      check_cases(run != nullptr ? *run : none, "side-by-side table", {row.cases[i]});
    }
  }
}

void check_ranking(const Run& run, const std::optional<Ranking>& ranking) {
  if (!ranking) return;
  check_cases(run, "ranking", {ranking->fastest, ranking->runner_up});
  for (const std::size_t index : ranking->tied) check_cases(run, "ranking", {index});
}

void check_run(const Run& run) {
  for (const CaseResult& item : run.cases) {
    if (item.sustained && item.sustained->curve.empty()) fail("a sustained run has no curve");
  }
  check_ranking(run, run.ranking);
  for (const Workload& workload : run.workloads) {
    check_ranking(run, workload.ranking);
    for (const std::size_t index : workload.cases) check_cases(run, "workload", {index});
  }
  for (const SizeCurve& curve : run.size_curves) {
    for (const SizePoint& point : curve.points) check_cases(run, "curve", {point.case_index});
  }
}

void check_result(const Result& result) {
  if (const Run* const run = run_of(result)) check_run(*run);
  std::visit([](const auto& findings) { check(findings); }, result.findings);
}

}  // namespace

Result parse_result(std::string_view text, const std::string& file) {
  const Json json = json_of(text, file);
  check_schema(json, file);
  try {
    auto result = json.get<Result>();
    check_result(result);
    return result;
  } catch (const Json::exception& error) {
    fail("{} is a damaged Result: {}. {}", file, cause_of(error), cure);
  } catch (const UserError& error) {
    fail("{} is a damaged Result: {}. {}", file, error.what(), cure);
  }
}

}  // namespace nngauge
