// From a table's rows to a Profile.
#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "profile/import.h"
#include "profile/numbers.h"

namespace nngauge {
namespace {

using Events = std::vector<OperatorEvent>;

std::int64_t number(const Table& table, const TableRow& row, const std::string& cell) {
  const auto value = thousandths(cell, table.decimal_mark);
  if (!value) {
    fail("{}, line {}: '{}' is not a number from 0. Correct or remove that row", table.file,
         row.line, cell.substr(0, 40));
  }
  return *value;
}

double duration_us(const Table& table, const TableRow& row) {
  return static_cast<double>(number(table, row, row.duration_us)) / 1000;
}

// "a(Convolution)&&b(ConcatD)". A name may hold brackets, so the type is in the last pair.
std::vector<FusedPart> parts_of(std::string_view text) {
  std::vector<FusedPart> parts;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = std::min(text.find("&&", at), text.size());
    const std::string_view part = trim(text.substr(at, end - at));
    const std::size_t open = part.ends_with(')') ? part.rfind('(') : std::string_view::npos;
    FusedPart& added = parts.emplace_back(FusedPart{std::string(trim(part.substr(0, open)))});
    if (open != std::string_view::npos) added.type = part.substr(open + 1, part.size() - open - 2);
    at = end + 2;
  }
  return parts;
}

// A fused operator counts as the heaviest kind among its parts, which is the first in the enum.
void split_name(OperatorTime& op) {
  const std::vector<FusedPart> parts = parts_of(op.name);
  std::vector<std::string> names;
  std::vector<std::string> types;
  for (const FusedPart& part : parts) {
    names.push_back(part.name);
    types.push_back(part.type);
    op.kind = std::min(op.kind, kind_of(part.type));
  }
  op.name = join(names, " + ");
  if (op.type.empty()) op.type = join(types, "+");
  if (parts.size() > 1) op.fused = parts;
}

// Reads shapes written as `"1,3,8;4"`, quotes included. Gives none if any of them is unreadable.
std::vector<Shape> shapes_of(std::string text) {
  std::erase_if(text, [](char c) { return c == '"' || c == ' '; });
  std::vector<Shape> shapes;
  if (text.empty()) return shapes;
  for (const std::string_view tensor : split(text, ';')) {
    Shape& shape = shapes.emplace_back();
    if (tensor.empty()) continue;
    for (const std::string_view size : split(tensor, ',')) {
      const char* const end = size.data() + size.size();
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` bounds it.
      const auto read = std::from_chars(size.data(), end, shape.emplace_back());
      if (read.ec != std::errc() || read.ptr != end) return {};
    }
  }
  return shapes;
}

// Gives the length of the shortest sequence of names that the events repeat (Knuth-Morris-Pratt).
std::size_t period_of(const Events& events) {
  const auto same = [&](std::size_t a, std::size_t b) { return events[a].name == events[b].name; };
  std::vector<std::size_t> border(events.size(), 0);
  for (std::size_t i = 1; i < events.size(); ++i) {
    std::size_t length = border[i - 1];
    while (length > 0 && !same(i, length)) length = border[length - 1];
    border[i] = same(i, length) ? length + 1 : 0;
  }
  return events.size() - border.back();
}

void number_runs(Events& events, std::size_t period) {
  for (std::size_t i = 0; i < events.size(); ++i) events[i].run = static_cast<int>(i / period);
}

// CANN Kit's table has no run column, but an operator's name comes once in each run.
void count_cann_runs(Events& events, std::vector<std::string>& notes) {
  const std::size_t period = period_of(events);
  const std::size_t tail = events.size() % period;
  if (tail != 0 && events.size() > 2 * period) {
    events.resize(events.size() - tail);
    notes.emplace_back("The last run is incomplete, and was left out.");
  }
  if (events.size() % period == 0 && period < events.size()) {
    number_runs(events, period);
    return;
  }
  // The table holds one run, or its rows were sorted or filtered.
  std::map<std::string_view, int> seen;
  for (OperatorEvent& event : events) event.run = seen[event.name]++;
  std::map<int, std::size_t> names_by_count;
  for (const auto& [name, count] : seen) ++names_by_count[count];
  if (names_by_count.size() == 1) return;
  const int runs =
      std::max_element(names_by_count.begin(), names_by_count.end(), [](auto a, auto b) {
        return a.second < b.second;
      })->first;
  for (OperatorEvent& event : events) event.run %= runs;
  notes.emplace_back(fmt::format(
      "The operators do not all appear equally often. Times are per run of {}, the usual count.",
      runs));
}

// At level 0 a name is a kernel's, which many operators share. Their order in a step tells them
// apart.
void number_repeats(const Table& table, Events& events) {
  std::map<std::pair<int, std::string>, int> seen;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (!table.rows[i].type.empty()) continue;
    if (const int count = ++seen[{events[i].run, events[i].name}]; count > 1)
      events[i].name += fmt::format(" ({})", count);
  }
}

// On Ascend a name may come many times in a run. So runs are told apart only by a step column, or
// where the whole sequence repeats.
void count_ascend_runs(const Table& table, Events& events, std::vector<std::string>& notes) {
  const auto has_step = [](const TableRow& row) { return !row.step.empty(); };
  if (std::all_of(table.rows.begin(), table.rows.end(), has_step)) {
    std::map<std::string_view, int> steps;
    for (std::size_t i = 0; i < events.size(); ++i) {
      events[i].run = steps.emplace(table.rows[i].step, steps.size()).first->second;
    }
    return number_repeats(table, events);
  }
  const std::size_t period = period_of(events);
  if (period < events.size() && events.size() % period == 0) {
    number_runs(events, period);
    notes.emplace_back(fmt::format(
        "The file marks no runs. Its first {} calls repeat {} times, and each counts as a run.",
        period, events.size() / period));
  } else {
    notes.emplace_back("The file marks no runs, so the times are those of the whole capture.");
  }
}

// A spreadsheet keeps 15 digits, so it rounds microseconds since 1970 to a multiple of ten.
bool starts_were_rounded(const Events& events) {
  return std::all_of(events.begin(), events.end(), [](const OperatorEvent& event) {
    return event.start_ns && *event.start_ns >= std::int64_t{1'000'000'000'000'000'000} &&
           *event.start_ns % 10'000 == 0;
  });
}

// At level 0 there is no type, but a kernel's name ends in it, as aclnnAdd_AddAiCore_Add does.
std::string type_in_name(const std::string& name) {
  if (name.starts_with("aclnn")) return name.substr(name.rfind('_') + 1);
  return kind_of(name) != OperatorKind::other ? name : "";
}

Profile from_calls(const Table& table) {
  Events events;
  events.reserve(table.rows.size());
  const bool from_cann = table.kind == TableKind::cann_operators;
  std::size_t untyped = 0;
  for (const TableRow& row : table.rows) {
    const bool lacks_type = !from_cann && row.type.empty();
    untyped += lacks_type ? 1 : 0;
    // A start that is written with an exponent has been rounded, and is not used.
    const bool exact = row.start_us.find_first_of("eE") == std::string::npos;
    events.push_back(
        {row.name.empty() ? "N/A" : row.name, lacks_type ? type_in_name(row.name) : row.type,
         row.device, 0,
         exact ? thousandths(row.start_us, proven_mark(row.start_us).value_or(table.decimal_mark))
               : std::nullopt,
         number(table, row, row.duration_us), shapes_of(row.output_shapes)});
  }
  std::vector<std::string> notes;
  if (untyped > 0) {
    notes.push_back(fmt::format(
        "{} of the {} calls state no type, so it is taken from the name where that shows it. "
        "Profile at level 1 for types and cores.",
        untyped, events.size()));
  }
  if (from_cann) {
    count_cann_runs(events, notes);
  } else {
    count_ascend_runs(table, events, notes);
  }
  if (from_cann || starts_were_rounded(events)) {
    for (OperatorEvent& event : events) event.start_ns.reset();
  }

  Profile profile = summarise(events, Device::npu);
  if (from_cann) {
    for (OperatorTime& op : profile.operators) split_name(op);
  } else if (profile.timeline.empty()) {
    notes.emplace_back("There is no timeline: start times are missing or were rounded.");
  }
  profile.notes.insert(profile.notes.begin(), notes.begin(), notes.end());
  return profile;
}

Profile from_statistics(const Table& table) {
  Profile profile;
  profile.runs = 1;
  for (const TableRow& row : table.rows) {
    OperatorTime op{row.type, row.type, kind_of(row.type), row.device, duration_us(table, row)};
    op.calls = static_cast<double>(number(table, row, row.count)) / 1000;
    profile.operators.push_back(op);
  }
  profile.notes.emplace_back(
      "This file has totals by type for the whole capture. Import op_summary for runs, operators "
      "and a timeline.");
  return profile;
}

std::optional<StageTime> stage_time(const Table& table, std::string_view stage) {
  std::vector<double> times;
  for (const TableRow& row : table.rows) {
    const std::string event = lower_case(row.name);
    if (event.starts_with(stage) && event.ends_with("end"))
      times.push_back(duration_us(table, row));
  }
  if (times.empty()) return std::nullopt;
  const auto [least, most] = std::minmax_element(times.begin(), times.end());
  const double sum = std::accumulate(times.begin(), times.end(), 0.0);
  return StageTime{static_cast<int>(times.size()), *least, sum / static_cast<double>(times.size()),
                   *most};
}

Profile from_stages(const Table& table) {
  Profile profile;
  profile.load = stage_time(table, "load");
  profile.inference = stage_time(table, "inference");
  profile.unload = stage_time(table, "unload");
  profile.runs = profile.inference ? profile.inference->count : 0;
  return profile;
}

}  // namespace

Profile profile_of(const Table& table) {
  Profile profile;
  switch (table.kind) {
    case TableKind::cann_operators:
    case TableKind::ascend_calls: profile = from_calls(table); break;
    case TableKind::cann_stages: profile = from_stages(table); break;
    case TableKind::ascend_statistics: profile = from_statistics(table); break;
  }
  profile.model =
      table.owner.empty() ? table.file : fmt::format("{} ({})", table.file, table.owner);
  profile.backend = is_from_cann(table.kind) ? "hiai" : "ascend";
  profile.device = Device::npu;
  add_totals(profile);
  const auto has_device = [](const TableRow& row) { return !row.device.empty(); };
  // A row that names no core may have run on a CPU, so none found is not none.
  if (profile.cpu_us == 0 && !std::all_of(table.rows.begin(), table.rows.end(), has_device))
    profile.cpu_us.reset();
  profile.notes.insert(profile.notes.begin(), table.notes.begin(), table.notes.end());
  return profile;
}

}  // namespace nngauge
