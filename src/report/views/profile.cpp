#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

using List = std::vector<Profile>;

constexpr std::size_t slowest_shown = 15;

Field time_field(std::string title, std::optional<double> us, std::string help = "") {
  return {{std::move(title), Kind::measure, "µs", std::move(help)}, us};
}

Field share_field(double share) {
  return {{"Share", Kind::share, "", "Of the sum of the model's operators."}, share};
}

Record overview_fields(const Profile& profile, const std::string& model, std::size_t index) {
  const double unprofiled_us = profile.unprofiled_us.value_or(0);
  return {{{"#", Kind::count}, index + 1},
          {{"Model", Kind::name}, model},
          {{"Backend"}, profile.backend},
          {{"Device"}, profile.device.name()},
          {{"Runs", Kind::count}, profile.runs},
          time_field("Operators", profile.operators_sum_us, "The sum of the operators in one run."),
          time_field("Unprofiled", profile.unprofiled_us, "The latency with the profiler off."),
          {{"Ratio", Kind::measure, "", "The operators' sum over the unprofiled latency."},
           unprofiled_us > 0 ? Cell(profile.operators_sum_us / unprofiled_us) : Cell()}};
}

Record operator_fields(const OperatorTime& op, const std::string& usual_device) {
  std::vector<std::string> shapes;
  shapes.reserve(op.output_shapes.size());
  for (const auto& shape : op.output_shapes) shapes.push_back(shape_text(shape));
  return {{{"Operator", Kind::name}, op.name},
          {{"Type", Kind::name}, op.type},
          {{"Device"}, op.device == usual_device ? "" : op.device},
          time_field("Time", op.mean_us, "Mean time in one run of the model."),
          share_field(op.share),
          {{"Output", Kind::name}, join(shapes, ";")}};
}

Record operator_details(const OperatorTime& op) {
  std::vector<std::string> parts;
  parts.reserve(op.fused.size());
  for (const auto& part : op.fused) {
    parts.push_back(part.type.empty() ? part.name : fmt::format("{} ({})", part.name, part.type));
  }
  return {{{"Kind", Kind::word, "", "The type in one vocabulary for all runtimes."}, op.kind},
          {{"Calls", Kind::measure, "", "Executions in one run of the model."}, op.calls},
          {{"Fused", Kind::prose, "", "The model's operators that were merged into it."},
           join(parts, ", ")}};
}

Table operator_table(const std::vector<OperatorTime>& operators, const std::string& device) {
  Table table;
  for (const auto& op : operators) add_row(table, operator_fields(op, device));
  return without_empty_columns(std::move(table));
}

Section slowest_section(const Profile& profile, const std::string& suffix) {
  auto slowest = profile.operators;
  std::stable_sort(slowest.begin(), slowest.end(),
                   [](const auto& a, const auto& b) { return a.mean_us > b.mean_us; });
  std::vector<Line> rest;
  if (slowest.size() > slowest_shown) {
    const double share = std::accumulate(slowest.begin() + slowest_shown, slowest.end(), 0.0,
                                         [](double sum, const auto& op) { return sum + op.share; });
    rest.push_back({"",
                    fmt::format("And {} more, with {} of the time; --verbose and --csv list all.",
                                slowest.size() - slowest_shown, number_text(share, Kind::share)),
                    Tone::muted});
    slowest.resize(slowest_shown);
  }
  return {"Slowest operators" + suffix, operator_table(slowest, profile.device.name()), rest};
}

Table kind_table(const Profile& profile) {
  Table table;
  for (const auto& kind : profile.kinds) {
    add_row(table, {{{"Kind"}, kind.kind},
                    time_field("Time", kind.mean_us),
                    share_field(kind.share),
                    {{"Count", Kind::count}, kind.operators}});
  }
  return table;
}

// A column a model, and the kind that takes longest over all of them first.
Table side_by_side(const List& profiles) {
  struct Row {
    std::vector<Cell> cells;
    double total_us = 0;
  };
  std::map<OperatorKind, Row> by_kind;
  Table table{{{"Kind"}}};
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    table.columns.push_back(
        time_field(fmt::format("{} {}", index + 1, profiles[index].backend), {}).column);
    for (const auto& kind : profiles[index].kinds) {
      auto& row = by_kind[kind.kind];
      row.cells.resize(profiles.size() + 1);
      row.cells.front() = kind.kind;
      row.cells[index + 1] = kind.mean_us;
      row.total_us += kind.mean_us;
    }
  }
  std::multimap<double, std::vector<Cell>, std::greater<>> sorted;
  for (auto& [kind, row] : by_kind) sorted.emplace(row.total_us, std::move(row.cells));
  for (auto& [total_us, cells] : sorted) table.rows.push_back(std::move(cells));
  return table;
}

Table stage_table(const List& profiles) {
  constexpr std::array stages{std::pair{"load", &Profile::load},
                              std::pair{"inference", &Profile::inference},
                              std::pair{"unload", &Profile::unload}};
  Table table;
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    for (const auto& [name, member] : stages) {
      const auto& time = profiles[index].*member;
      if (!time) continue;
      add_row(table, {{{"#", Kind::count}, index + 1},
                      {{"Stage"}, name},
                      {{"Count", Kind::count}, time->count},
                      time_field("Min", time->min_us),
                      time_field("Mean", time->mean_us),
                      time_field("Max", time->max_us)});
    }
  }
  return table;
}

std::vector<Line> remarks(const List& profiles) {
  SharedLines remarks("model", profiles.size());
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    const Profile& profile = profiles[index];
    if (const double us = profile.conversion_us; us > 0 && profile.operators_sum_us > 0) {
      remarks.add(index,
                  fmt::format("{} µs ({}) go to conversions of type or layout.", number_text(us),
                              number_text(us / profile.operators_sum_us, Kind::share)));
    }
    for (const auto& note : routine_texts(profile.notes)) remarks.add(index, note);
  }
  return remarks.lines();
}

}  // namespace

void add_view(Document& document, const Profiles& all) {
  const List& profiles = all.profiles;
  if (profiles.empty()) return;
  std::vector<std::string> models;
  models.reserve(profiles.size());
  for (const auto& profile : profiles) models.push_back(profile.model);
  models = file_labels(models);

  const bool several = profiles.size() > 1;
  Table overview;
  Table summary;
  Table operators;
  std::vector<Section> listings;
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    const Profile& profile = profiles[index];
    const auto fields = overview_fields(profile, models[index], index);
    add_row(overview, fields);
    add_row(
        summary,
        joined(fields, {time_field("On the CPU", profile.cpu_us,
                                   "On an NPU or a GPU: in operators that ran on a CPU instead."),
                        time_field("Conversions", profile.conversion_us,
                                   "In conversions of type or layout."),
                        {{"Path", Kind::name}, profile.model},
                        {{"Notes", Kind::prose}, notes_text(profile.notes)}}));
    const Record key(fields.begin(), fields.begin() + 3);  // Number, model and backend.
    for (const auto& op : profile.operators) {
      add_row(operators, joined(joined(key, operator_fields(op, "")), operator_details(op)));
    }
    const auto suffix = several ? fmt::format(" of model {}, {}", index + 1, models[index]) : "";
    listings.push_back(slowest_section(profile, suffix));
    listings.push_back({"All operators in order" + suffix,
                        operator_table(profile.operators, profile.device.name()),
                        {},
                        true});
  }

  const auto kinds = several ? side_by_side(profiles) : kind_table(profiles.front());
  const auto stages = stage_table(profiles);
  document.sections.push_back({"", without_empty_columns(overview)});
  document.mark_conclusion();
  append(document.sections,
         {{"The whole model, as the profiler timed it", stages}, {"By kind of operator", kinds}});
  append(document.sections, std::move(listings));
  document.sections.push_back({"Notes", {}, remarks(profiles)});

  const auto chart = several ? std::nullopt : std::optional(BarChart{"Time in one run (µs)"});
  append(document.sheets, {{"Operators", std::move(operators), 4},
                           {"Kinds", kinds, 0, chart},
                           {"Profiles", summary},
                           {"Stages", stages}});
}

}  // namespace nngauge::report
