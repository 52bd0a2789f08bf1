#include "profile/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.h"

namespace nngauge {
namespace {

double microseconds(std::int64_t ns) { return static_cast<double>(ns) / 1000; }

// This also holds for Ascend's "AI_CPU", which is a general-purpose core inside the NPU.
bool is_cpu(const std::string& device) {
  return lower_case(device).find("cpu") != std::string::npos;
}

int median_run(const std::map<int, double>& sum_by_run) {
  std::vector<std::pair<double, int>> runs;
  runs.reserve(sum_by_run.size());
  for (const auto& [run, sum] : sum_by_run) runs.emplace_back(sum, run);
  std::sort(runs.begin(), runs.end());
  return runs[(runs.size() - 1) / 2].second;
}

// `rows` holds each event's index into the profile's operators.
void add_timeline(Profile& profile, const std::vector<OperatorEvent>& events,
                  const std::vector<std::size_t>& rows, int run) {
  std::vector<std::pair<std::int64_t, std::size_t>> starts;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (events[i].run != run) continue;
    if (!events[i].start_ns) return;
    starts.emplace_back(*events[i].start_ns, i);
  }
  std::sort(starts.begin(), starts.end());
  if (starts.size() > max_timeline_events) {
    profile.notes.emplace_back(fmt::format("The timeline shows the first {} of the run's {} calls.",
                                           max_timeline_events, starts.size()));
    starts.resize(max_timeline_events);
  }
  for (const auto& [start_ns, i] : starts) {
    profile.timeline.push_back({rows[i], microseconds(start_ns - starts.front().first),
                                microseconds(events[i].duration_ns)});
  }
}

}  // namespace

Profile summarise(const std::vector<OperatorEvent>& events, const UsedDevice& device) {
  Profile profile;
  profile.device = device;
  if (events.empty()) return profile;

  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> known;
  std::map<int, double> sum_by_run;
  std::vector<std::size_t> rows;
  std::vector<bool> shapes_vary;
  for (const OperatorEvent& event : events) {
    const std::string& where = event.device.empty() ? device.name() : event.device;
    const auto [found, is_new] = known.try_emplace({event.name, event.type, where}, known.size());
    const std::size_t row = found->second;
    if (is_new) {
      profile.operators.push_back({event.name, event.type, kind_of(event.type), where});
      shapes_vary.push_back(false);
    }
    OperatorTime& op = profile.operators[row];
    op.mean_us += microseconds(event.duration_ns);
    op.calls += 1;
    if (op.output_shapes.empty()) op.output_shapes = event.output_shapes;
    if (!event.output_shapes.empty() && event.output_shapes != op.output_shapes) {
      shapes_vary[row] = true;
    }
    sum_by_run[event.run] += microseconds(event.duration_ns);
    rows.push_back(row);
  }

  profile.runs = static_cast<int>(sum_by_run.size());
  for (std::size_t row = 0; row < profile.operators.size(); ++row) {
    OperatorTime& op = profile.operators[row];
    op.mean_us /= profile.runs;
    op.calls /= profile.runs;
    if (shapes_vary[row]) op.output_shapes.clear();
  }
  add_totals(profile);
  add_timeline(profile, events, rows, median_run(sum_by_run));
  return profile;
}

void add_totals(Profile& profile) {
  std::map<OperatorKind, KindTime> by_kind;
  double sum_us = 0;
  double cpu_us = 0;
  for (const OperatorTime& op : profile.operators) {
    KindTime& total = by_kind.try_emplace(op.kind, KindTime{op.kind}).first->second;
    total.operators += 1;
    total.mean_us += op.mean_us;
    sum_us += op.mean_us;
    if (is_cpu(op.device)) cpu_us += op.mean_us;
  }
  const auto share = [&](double us) { return sum_us > 0 ? us / sum_us : 0; };
  for (OperatorTime& op : profile.operators) op.share = share(op.mean_us);

  profile.operators_sum_us = sum_us;
  profile.cpu_us = is_cpu(profile.device.name()) ? std::nullopt : std::optional(cpu_us);
  profile.conversion_us = 0;
  profile.kinds.clear();
  for (auto& [kind, total] : by_kind) {
    total.share = share(total.mean_us);
    if (kind == OperatorKind::conversion) profile.conversion_us = total.mean_us;
    profile.kinds.push_back(total);
  }
  std::stable_sort(profile.kinds.begin(), profile.kinds.end(),
                   [](const KindTime& a, const KindTime& b) { return a.mean_us > b.mean_us; });
}

}  // namespace nngauge
