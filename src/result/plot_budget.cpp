#include "result/plot_budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace nngauge {
namespace {

constexpr std::size_t max_plotted = 48;

std::vector<Accuracy*> checks_of(Result& result) {
  std::vector<Accuracy*> checks;
  if (Run* const run = run_of(result)) {
    for (CaseResult& item : run->cases) {
      if (item.accuracy) checks.push_back(&*item.accuracy);
    }
  } else if (auto* const comparison = std::get_if<Comparison>(&result.findings)) {
    for (Accuracy& accuracy : comparison->comparisons) checks.push_back(&accuracy);
  } else if (auto* const divergence = std::get_if<Divergence>(&result.findings)) {
    checks.push_back(&divergence->accuracy);
  }
  return checks;
}

}  // namespace

void keep_plots_within_budget(Result& result) {
  std::vector<OutputAccuracy*> plotted;
  for (Accuracy* accuracy : checks_of(result)) {
    for (OutputAccuracy& output : accuracy->outputs) {
      if (output.plots) plotted.push_back(&output);
    }
  }
  if (plotted.size() <= max_plotted) return;
  std::stable_sort(plotted.begin(), plotted.end(), [](const auto* a, const auto* b) {
    return std::tie(a->verdict, a->rel_l2) > std::tie(b->verdict, b->rel_l2);
  });
  for (std::size_t i = max_plotted; i < plotted.size(); ++i) plotted[i]->plots.reset();
  result.notes.emplace_back(
      fmt::format("only the {} worst of {} outputs have plots; for another's, check its model "
                  "alone or name it with --only",
                  max_plotted, plotted.size()));
}

}  // namespace nngauge
