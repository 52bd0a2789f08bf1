#include <algorithm>

#include "base/json.h"
#include "report/formats/formats.h"
#include "report/page.h"

namespace nngauge::report {
namespace {

// Raw samples and plot data are most of a Result, and a screen shows far fewer digits than a
// double has.
void shorten_numbers(Json& json) {
  if (json.is_number_float()) {
    json = Json::parse(fmt::format("{:.7g}", json.get<double>()));
  } else if (json.is_structured()) {
    for (auto item = json.begin(); item != json.end(); ++item) {
      // The page subtracts points from each other, and a match rate must not be rounded up to 1.
      if (!json.is_object() || (item.key() != "points" && item.key() != "match_rate"))
        shorten_numbers(*item);
    }
  }
}

// More points than this add nothing to a plot. A turn keeps an even sample and both its extremes.
void thin_samples(Result& result) {
  constexpr std::size_t most = 60'000;
  if (auto* const several = std::get_if<SideBySide>(&result.findings)) {
    for (Result& inner : several->results) thin_samples(inner);
  }
  Run* const run = run_of(result);
  if (run == nullptr) return;
  std::size_t count = 0;
  for (const CaseResult& item : run->cases) count += item.latency_ms ? item.latency_ms->count : 0;
  const std::size_t step = count / most + 1;
  if (step == 1) return;
  for (CaseResult& item : run->cases) {
    for (TurnSamples& turn : item.turns) {
      const std::vector<double> all = std::exchange(turn.samples_ms, {});
      const auto [least, greatest] = std::minmax_element(all.begin(), all.end());
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (i % step == 0 || &all[i] == &*least || &all[i] == &*greatest)
          turn.samples_ms.push_back(all[i]);
      }
    }
  }
}

}  // namespace

std::string html_report(const Result& result) {
  Result shown = result;
  thin_samples(shown);
  Json json = shown;
  shorten_numbers(json);
  return page_with(json_text({{"result", std::move(json)}}));
}

}  // namespace nngauge::report
