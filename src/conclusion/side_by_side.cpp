// Which case of one Result is which of another.
#include <algorithm>
#include <set>

#include "base/text.h"
#include "conclusion/conclusion.h"
#include "conclusion/draft.h"
#include "conclusion/names.h"

namespace nngauge {
namespace {

bool same_content(const CaseResult& a, const CaseResult& b) {
  const auto hashes = [](const CaseResult& item) {
    std::multiset<std::string> all{item.sha256};
    for (const auto& [path, hash] : item.companion_sha256) all.insert(hash);
    return all;
  };
  return !a.sha256.empty() && hashes(a) == hashes(b);
}

bool same_settings(const CaseResult& a, const CaseResult& b) {
  return a.device == b.device && a.threads == b.threads && a.precision == b.precision &&
         (a.inputs.empty() || b.inputs.empty() || shapes_text(a.inputs) == shapes_text(b.inputs));
}

// Two cases can share a row if they have the same settings, and the same file or the same path.
// A file's name alone says too little: fp32/net.mnn is not int8/net.mnn.
constexpr int closest = 7;
int closeness(const CaseResult& a, const CaseResult& b) {
  const int model = (same_content(a, b) ? 2 : 0) + (a.model == b.model ? 1 : 0);
  if (model == 0 || !same_settings(a, b)) return 0;
  return 2 * model + (a.options == b.options ? 1 : 0);
}

struct Table {
  std::vector<SideBySideRow> rows;
  std::vector<CaseResult> firsts;  // Each row's first case.
};

// The closest pairs are made first, and what is left gets rows of its own.
void add_column(Table& table, const Run& run, std::size_t column, std::size_t columns) {
  std::vector<bool> placed(run.cases.size());
  for (int wanted = closest; wanted > 0; --wanted) {
    for (std::size_t i = 0; i < run.cases.size(); ++i) {
      for (std::size_t row = 0; row < table.rows.size() && !placed[i]; ++row) {
        auto& place = table.rows[row].cases[column];
        placed[i] = !place && closeness(table.firsts[row], run.cases[i]) == wanted;
        if (placed[i]) place = i;
      }
    }
  }
  for (std::size_t i = 0; i < run.cases.size(); ++i) {
    if (placed[i]) continue;
    auto& places = table.rows.emplace_back().cases;
    places.resize(columns);
    places[column] = i;
    table.firsts.push_back(run.cases[i]);
  }
}

void warn_of_differences(const SideBySideRow& row, const std::vector<Result>& results,
                         Draft& draft) {
  const auto options_text = [](const CaseResult& item) {
    return item.options.empty() ? Message(Code::no_options) : Message(pairs_text(item.options));
  };
  std::optional<std::size_t> first;
  for (std::size_t column = 0; column < results.size(); ++column) {
    if (!row.cases[column]) continue;
    if (!first) first = column;
    const CaseResult& base = run_of(results[*first])->cases[*row.cases[*first]];
    const CaseResult& item = run_of(results[column])->cases[*row.cases[column]];
    std::vector<Argument> args{{"name", row.name}, {"first", *first + 1}, {"other", column + 1}};
    if (!base.sha256.empty() && !item.sha256.empty() && !same_content(base, item))
      draft.warn({Code::files_differ, args}, {*first, column});
    if (base.options == item.options) continue;
    args.insert(args.end(),
                {{"first_options", options_text(base)}, {"options", options_text(item)}});
    draft.warn({Code::options_differ, args}, {*first, column});
  }
}

}  // namespace

void conclude(SideBySide& several, Draft& draft) {
  std::vector<Result>& results = several.results;
  Table table;
  for (std::size_t column = 0; column < results.size(); ++column) {
    conclude(results[column]);
    const ExitStatus status = results[column].exit_status;
    if (status != ExitStatus::well)
      (status == ExitStatus::unproven ? draft.unproven : draft.failed) = true;
    if (const Run* const run = run_of(results[column]))
      add_column(table, *run, column, results.size());
  }
  // A row is named by what was asked for, since each machine may have made something else of it.
  for (CaseResult& first : table.firsts) first.effective = {};
  name_cases(table.firsts);
  several.rows = std::move(table.rows);
  std::size_t shared = 0;
  for (std::size_t i = 0; i < several.rows.size(); ++i) {
    SideBySideRow& row = several.rows[i];
    row.name = table.firsts[i].name;
    row.label = table.firsts[i].label;
    warn_of_differences(row, results, draft);
    shared += std::count(row.cases.begin(), row.cases.end(), std::nullopt) == 0 ? 1 : 0;
  }
  draft.say({Code::side_by_side, {{"count", results.size()}}}, Tone::plain);
  if (several.rows.empty()) return;
  draft.say({Code::shared_cases, {{"shared", shared}, {"count", several.rows.size()}}},
            Tone::plain);
  draft.say(Code::drift_between_runs, Tone::muted);
}

}  // namespace nngauge
