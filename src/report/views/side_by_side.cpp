// Results of several machines or days, or those of several --on.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "report/views/cases.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

// The same case in each Result, where that has it.
using Row = std::vector<const Case*>;

std::string file_name(const Case& item) { return std::filesystem::path(item.model).filename(); }

bool is_same_case(const Case& a, const Case& b) {
  return file_name(a) == file_name(b) && a.device == b.device && a.threads == b.threads &&
         a.precision == b.precision &&
         (a.inputs.empty() || b.inputs.empty() || shapes_text(a.inputs) == shapes_text(b.inputs));
}

const Case& any_of(const Row& row) {
  return **std::find_if(row.begin(), row.end(), [](const Case* item) { return item != nullptr; });
}

std::vector<Row> rows_of(const std::vector<Result>& results) {
  std::vector<Row> rows;
  for (std::size_t column = 0; column < results.size(); ++column) {
    if (!results[column].run) continue;
    for (const Case& item : results[column].run->cases) {
      auto row = std::find_if(rows.begin(), rows.end(), [&](const Row& known) {
        return known[column] == nullptr && is_same_case(any_of(known), item);
      });
      if (row == rows.end()) row = rows.emplace(row, results.size(), nullptr);
      (*row)[column] = &item;
    }
  }
  return rows;
}

Record fields_of(const Case* item, std::size_t number) {
  Cell latency;
  Cell status;
  if (item != nullptr) {
    status = {item->status, item->status == Status::ok ? Tone::plain : Tone::bad};
    if (item->latency_ms) {
      latency = item->latency_ms->median;
      latency.interval = item->latency_ms->ci95;
    }
  }
  return {{{fmt::format("Latency {}", number), Kind::measure, "ms"}, latency},
          {{fmt::format("Status {}", number)}, status}};
}

}  // namespace

void add_view(Document& document, const std::vector<Result>& results) {
  std::vector<Line> sources;
  sources.reserve(results.size());
  for (const Result& result : results) {
    sources.push_back({std::to_string(sources.size() + 1),
                       fmt::format("{}: {} on {}, {}", label_of(result), result.command,
                                   machine_text(result.machine), result.started)});
  }
  Section section;
  for (const Row& row : rows_of(results)) {
    const Case& item = any_of(row);
    Record record{{{"Model", Kind::name}, file_name(item)},
                  {{"Device"}, item.device},
                  {{.title = "Threads", .kind = Kind::count, .brief = "Thr"}, item.threads},
                  {{.title = "Precision", .brief = "Prec"}, item.precision},
                  {{"Input", Kind::name}, shapes_text(item.inputs)}};
    for (std::size_t column = 0; column < row.size(); ++column) {
      append(record, fields_of(row[column], column + 1));
      if (row[column] != nullptr && row[column]->sha256 != item.sha256) {
        section.lines.push_back(
            {"", fmt::format("{} is another file in result {}.", file_name(item), column + 1),
             Tone::warning});
      }
    }
    add_row(section.table, std::move(record));
  }
  if (!section.table.rows.empty()) {
    section.lines.push_back(
        {"",
         "Separate runs differ by each machine's drift too, which their intervals do not cover.",
         Tone::muted});
  }
  append(document.sheets, {{"Side by side", section.table, 1}, {"Results", fact_table(sources)}});
  append(document.sections, {{"Side by side", {}, sources}, section});
}

}  // namespace nngauge::report
