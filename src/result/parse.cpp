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

void check_indexes(const Result& result) {
  const std::size_t count = result.run ? result.run->cases.size() : 0;
  const auto check = [&](const char* what,
                         std::initializer_list<std::optional<std::size_t>> indexes) {
    if (std::max(indexes) >= count) fail("its {} points beyond its {} cases", what, count);
  };
  if (!result.run && (result.porting || result.tuning || result.gate)) fail("it has no cases");
  if (result.run && result.run->ranking) {
    const Ranking& ranking = *result.run->ranking;
    check("ranking", {ranking.fastest, ranking.runner_up});
    for (const std::size_t index : ranking.tied) check("ranking", {index});
  }
  if (const auto& tuning = result.tuning) {
    check("search", {tuning->best, tuning->baseline});
    for (const std::size_t index : tuning->front) check("front", {index});
    if (tuning->fates.size() != count) fail("it does not have one fate for each case");
  }
  if (result.porting && result.porting->conversions.size() != count) {
    fail("it does not have one conversion for each case");
  }
  if (!result.gate) return;
  for (const GatePair& pair : result.gate->pairs) check("gate", {pair.old_case, pair.new_case});
}

void check_comparison(const Comparison& comparison) {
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

void check_timeline(const Profile& profile) {
  for (const auto& event : profile.timeline) {
    if (event.operator_index >= profile.operators.size()) {
      fail("a timeline points beyond its {} operators", profile.operators.size());
    }
  }
}

// Reports rely on what this checks.
void check_parts(const Result& result) {
  check_indexes(result);
  for (std::size_t i = 0; result.run && i < result.run->cases.size(); ++i) {
    const auto& sustained = result.run->cases[i].sustained;
    if (sustained && sustained->curve.empty()) fail("a sustained run has no curve");
  }
  if (result.comparison) check_comparison(*result.comparison);
  for (const auto& profile : result.profiles) check_timeline(profile);
  if (const auto& divergence = result.divergence;
      divergence && divergence->first && divergence->first->layer >= divergence->layers.size()) {
    fail("its first wrong layer is beyond its {} layers", divergence->layers.size());
  }
  for (const Result& inner : result.results) check_parts(inner);
}

}  // namespace

Result parse_result(std::string_view text, const std::string& file) {
  const Json json = json_of(text, file);
  check_schema(json, file);
  try {
    auto result = json.get<Result>();
    check_parts(result);
    return result;
  } catch (const Json::exception& error) {
    fail("{} is a damaged Result: {}. {}", file, cause_of(error), cure);
  } catch (const UserError& error) {
    fail("{} is a damaged Result: {}. {}", file, error.what(), cure);
  }
}

}  // namespace nngauge
