#include <fmt/format.h>

#include <set>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

void add_method(std::vector<Line>& facts, const Run& run, bool emulated) {
  const Method& method = run.method;
  if (method.rounds > 0) {
    add_fact(facts, "Rounds", std::to_string(method.rounds));
    if (!emulated) {
      add_fact(facts, "Warm time",
               fmt::format("{}{:g} s over all cases", method.resolve_percent ? "up to " : "",
                           method.time_s));
      add_fact(facts, "Pause", fmt::format("{:g} ms between inferences", method.pause_ms));
    }
    add_fact(facts, "Seed", std::to_string(method.seed));
    add_fact(facts, "Processes",
             method.in_process ? "one for all cases" : "a fresh one for each case and round");
  }
  add_fact(facts, "Pinned to cores", fmt::format("{}", fmt::join(method.cores, ",")));
  if (method.cool_to_c)
    add_fact(facts, "Cool-down", fmt::format("to {:g} °C before each round", *method.cool_to_c));
  add_fact(facts, "Reference", method.reference.value_or(""));
  for (const Workload& workload : method.reference ? std::vector<Workload>() : run.workloads)
    add_fact(facts, "Reference of " + workload.name, workload.reference.value_or(""));
  std::map<std::string, std::string> versions;
  for (const auto& item : run.cases) {
    if (!item.runtime_version.empty()) versions[item.backend] = item.runtime_version;
  }
  for (const auto& [backend, version] : versions) add_fact(facts, "Runtime " + backend, version);
}

std::vector<Line> facts_of(const Result& result) {
  const os::Machine& machine = result.machine;
  std::vector<Line> facts;
  add_fact(facts, "Tool", std::string(trim(result.tool.name + " " + result.tool.version)));
  add_fact(facts, "Command", result.command_line.empty() ? result.command : result.command_line);
  add_fact(facts, "Started", result.started);
  add_fact(facts, "On", result.on.value_or(""));
  if (machine.agent) add_fact(facts, "Agent", std::string(name_of(*machine.agent)));
  add_fact(facts, "Product", machine.product.value_or(""));
  add_fact(facts, "System", machine.system);
  add_fact(facts, "Kernel", machine.kernel);
  add_fact(facts, "Architecture", machine.architecture);
  add_fact(facts, "CPU", machine.cpu);
  if (machine.cores > 0) add_fact(facts, "Cores", std::to_string(machine.cores));
  for (const os::CoreKind& kind : machine.core_kinds) {
    if (kind.max_mhz)
      add_fact(facts, fmt::format("Cores {}", fmt::join(kind.cores, ",")),
               fmt::format("up to {:.0f} MHz", *kind.max_mhz));
  }
  if (machine.temperature_c)
    add_fact(facts, "Temperature", fmt::format("{:.0f} °C", *machine.temperature_c));
  if (machine.memory_mb > 0) add_fact(facts, "Memory", number_text(machine.memory_mb) + " MB");
  add_fact(facts, "Governor", machine.governor.value_or(""));
  if (const Run* const run = run_of(result)) add_method(facts, *run, machine.emulated);
  return facts;
}

Table definitions_of(const std::vector<Sheet>& sheets) {
  Table table;
  std::set<std::string> known;
  for (const auto& sheet : sheets) {
    for (const auto& column : sheet.table.columns) {
      if (column.help.empty() || !known.insert(heading(column)).second) continue;
      add_row(table, {{{"Column"}, heading(column)}, {{"Definition", Kind::prose}, column.help}});
    }
  }
  return table;
}

}  // namespace

std::string machine_text(const os::Machine& machine) {
  return machine.product.value_or(machine.cpu.empty() ? machine.architecture : machine.cpu);
}

void add_context(Document& document, const Result& result) {
  Section notes = notes_section(routine_texts(result.notes));
  for (const auto& failure : result.failures) notes.lines.push_back({"failed", failure, Tone::bad});

  auto facts = facts_of(result);
  document.sections.push_back(notes);
  document.sections.push_back(
      {"About", {}, facts, !std::holds_alternative<Doctor>(result.findings)});

  for (const Line& line : conclusion_lines(result))
    facts.push_back({"conclusion", line.text, line.tone});
  for (const Line& line : warning_lines(result))
    facts.push_back(
        {line.label.empty() ? "warning" : "warning, " + line.label, line.text, line.tone});
  append(facts, std::move(notes.lines));
  document.sheets.push_back({"About", fact_table(facts)});
  document.sheets.push_back({"Definitions", definitions_of(document.sheets)});
}

}  // namespace nngauge::report
