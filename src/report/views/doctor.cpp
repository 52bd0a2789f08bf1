#include <fmt/core.h>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

std::string devices_text(const RuntimeInfo& runtime) {
  std::vector<std::string> texts;
  for (const auto& device : runtime.devices) {
    const std::string kind = device.software ? "gpu-software" : std::string(name_of(device.kind));
    // The adapters have a table of their own.
    if (device.kind == Device::gpu) {
      add_once(texts, kind);
      continue;
    }
    const bool named = !device.name.empty() && lower_case(device.name) != kind;
    texts.push_back(named ? fmt::format("{} ({})", kind, device.name) : kind);
  }
  return join(texts, ", ");
}

Record runtime_fields(const RuntimeInfo& runtime) {
  return {{{"Backend"}, runtime.backend},
          {{"Runtime", Kind::prose}, runtime.runtime},
          {{"Version", Kind::prose}, runtime.version},
          {{"Models"}, join(runtime.extensions, " ")},
          {{"Devices", Kind::prose}, devices_text(runtime)},
          {{"Status"},
           runtime.unavailable ? Cell("unavailable", Tone::warning) : Cell("ready", Tone::good)}};
}

void add_adapters(Table& table, const RuntimeInfo& runtime) {
  std::size_t number = 0;
  for (const auto& device : runtime.devices) {
    if (device.kind != Device::gpu) continue;
    add_row(table,
            {{{"Backend"}, runtime.backend},
             {{"Adapter"}, std::to_string(number++)},
             {{"Name", Kind::prose}, device.name},
             {{"Driver", Kind::prose}, device.driver},
             {{"Device"}, device.software ? Cell("gpu-software", Tone::warning) : Cell("gpu")}});
  }
}

Record option_fields(const std::string& backend, const OptionInfo& option) {
  auto help = option.help;
  if (!option.choices.empty()) help += fmt::format(" [{}]", join(option.choices, ", "));
  return {{{"Option"}, backend + "." + option.key},
          {{"Default", Kind::prose}, option.fallback},
          {{"Meaning", Kind::prose}, std::string(trim(help))}};
}

Cell tool_cell(ToolState state) {
  const std::array<Cell, 3> cells{
      {{"ready", Tone::good}, {"on first use"}, {"missing", Tone::warning}}};
  return cells.at(static_cast<std::size_t>(state));
}

Tone outcome_tone(TestOutcome outcome) {
  return std::array{Tone::good, Tone::bad, Tone::warning}.at(static_cast<std::size_t>(outcome));
}

}  // namespace

void add_view(Document& document, const Doctor& doctor) {
  Table runtimes;
  Table full;
  Table options;
  Table tests;
  Table adapters;
  std::vector<Line> no_gpu;
  std::vector<Line> missing;
  std::vector<Line> notes;
  for (const auto& runtime : doctor.runtimes) {
    add_row(runtimes, runtime_fields(runtime));
    add_row(full, joined(runtime_fields(runtime),
                         {{{"Reason", Kind::prose}, runtime.unavailable},
                          {{"Notes", Kind::prose}, join(runtime.notes, " | ")}}));
    add_fact(missing, runtime.backend, runtime.unavailable.value_or(""));
    add_adapters(adapters, runtime);
    add_fact(no_gpu, runtime.backend, runtime.no_gpu.value_or(""));
    for (const auto& note : runtime.notes) add_fact(notes, runtime.backend, note);
    for (const auto& option : runtime.options)
      add_row(options, option_fields(runtime.backend, option));
    for (const auto& [check, test] : runtime.self_test) {
      add_row(tests, {{{"Backend"}, runtime.backend},
                      {{"Check", Kind::prose}, check},
                      {{"Outcome", Kind::prose}, {test.text, outcome_tone(test.outcome)}}});
    }
  }
  Table converters;
  for (const auto& converter : doctor.converters) {
    add_row(converters, {{{"To"}, converter.target},
                         {{"Converter"}, converter.tool},
                         {{"Version"}, converter.version},
                         {{"Status"}, tool_cell(converter.state)},
                         {{"Detail", Kind::prose}, converter.detail}});
  }
  Table agents;
  for (const auto& [name, serves, state, detail] : doctor.agents) {
    add_row(agents, {{{"Agent"}, name},
                     {{"For", Kind::prose}, serves},
                     {{"Status"}, tool_cell(state)},
                     {{"Detail", Kind::prose}, detail}});
  }
  Table attached;
  for (const auto& [address, state, name] : doctor.attached) {
    add_row(attached, {{{"--on"}, address},
                       {{"Name"}, name},
                       {{"State"}, {state, state == "ready" ? Tone::good : Tone::warning}}});
  }
  document.sections.push_back({"", runtimes});
  document.mark_conclusion();
  append(document.sections, {{"Unavailable", {}, missing},
                             {"Adapters, for --device gpu", adapters, no_gpu},
                             {"Self-test", tests},
                             {"Devices", attached},
                             {"Agents, for --on", agents},
                             {"Converters", converters},
                             {"Notes", {}, notes},
                             {"Options, set with --option BACKEND.KEY=VALUE", options}});
  append(document.sheets, {{"Runtimes", full, 1},
                           {"Options", options},
                           {"Self-test", tests},
                           {"Converters", converters},
                           {"Devices", attached},
                           {"Agents", agents},
                           {"Adapters", adapters}});
}

}  // namespace nngauge::report
