#include "benchmark/workloads.h"

#include <algorithm>

#include "base/text.h"

namespace nngauge {
namespace {

// Of the sizes in which the sets differ.
std::string name_among(const Dims& own, const std::vector<Dims>& sets) {
  std::vector<std::string> words;
  for (const auto& dim : own) {
    const auto differs = [&](const Dims& other) { return other.at(dim.first) != dim.second; };
    if (std::any_of(sets.begin(), sets.end(), differs))
      words.push_back(fmt::format("{}={}", dim.first, dim.second));
  }
  return join(words, ", ");
}

}  // namespace

void add_rankings(Run& run, std::vector<TimedCase> timed, const std::vector<Case>& cases,
                  const Inputs& inputs) {
  std::vector<Dims> sets;
  for (const Case& one : cases) {
    const Dims& dims = inputs.dims(one.shape_set);
    if (std::count(sets.begin(), sets.end(), dims) == 0) sets.push_back(dims);
  }
  if (sets.size() < 2) {
    run.ranking = rank(std::move(timed));
    return;
  }
  for (const Dims& dims : sets) {
    const auto belongs = [&](std::size_t i) { return inputs.dims(cases[i].shape_set) == dims; };
    Workload& workload = run.workloads.emplace_back(Workload{name_among(dims, sets)});
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (belongs(i)) workload.cases.push_back(i);
    }
    std::vector<TimedCase> own;
    std::copy_if(timed.begin(), timed.end(), std::back_inserter(own),
                 [&](const TimedCase& one) { return belongs(one.index); });
    workload.ranking = rank(std::move(own));
  }
}

}  // namespace nngauge
