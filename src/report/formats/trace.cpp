// Chrome's Trace Event Format, which Perfetto opens: one process for each profile.
#include "base/json.h"
#include "report/formats/formats.h"

namespace nngauge::report {

namespace {

std::vector<Profile> profiles_of(const Result& result) {
  const auto* const all = std::get_if<Profiles>(&result.findings);
  return all != nullptr ? all->profiles : std::vector<Profile>();
}

}  // namespace

std::string trace_report(const Result& result) {
  Json events = Json::array();
  int process = 0;
  std::vector<Profile> profiles = profiles_of(result);
  for (const Result& inner : inner_results(result)) {
    for (const Profile& profile : profiles_of(inner))
      profiles.emplace_back(profile).model.insert(0, label_of(inner) + ": ");
  }
  for (const Profile& profile : profiles) {
    if (profile.timeline.empty()) continue;
    const std::string title = fmt::format("{} ({})", profile.model, profile.backend);
    events.push_back(
        {{"name", "process_name"}, {"ph", "M"}, {"pid", ++process}, {"args", {{"name", title}}}});
    // Slices of one track must nest, so operators that overlap go on tracks of their own.
    std::vector<double> busy_until_us;
    for (const TimelineEvent& event : profile.timeline) {
      std::size_t track = 0;
      while (track < busy_until_us.size() && busy_until_us[track] > event.start_us + 1e-6) ++track;
      if (track == busy_until_us.size()) busy_until_us.push_back(0);
      busy_until_us[track] = event.start_us + event.duration_us;
      const OperatorTime& op = profile.operators[event.operator_index];
      events.push_back(
          {{"name", op.name},
           {"cat", op.kind},
           {"ph", "X"},
           {"ts", event.start_us},
           {"dur", event.duration_us},
           {"pid", process},
           {"tid", track + 1},
           {"args",
            {{"type", op.type}, {"device", op.device}, {"output_shapes", op.output_shapes}}}});
    }
  }
  if (process == 0) {
    fail(
        "--trace: no profile here has real start times, and none are made up. Use --csv or "
        "--html.");
  }
  return json_text(
             {{"traceEvents", events},
              {"displayTimeUnit", "ms"},
              {"otherData", {{"conclusion", result.conclusion}, {"warnings", result.warnings}}}}) +
         '\n';
}

}  // namespace nngauge::report
