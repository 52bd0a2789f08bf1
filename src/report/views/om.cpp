// What an offline model holds beyond its inputs, outputs and operators.
#include <fmt/core.h>

#include "base/text.h"
#include "report/views/views.h"
#include "report/views/words.h"

namespace nngauge::report {
namespace {

Cell device_cell(OmDevice device) {
  constexpr std::array names{"unknown", "NPU", "CPU", "GPU", "AI CPU", "chosen at load"};
  const bool off_the_npu = device == OmDevice::cpu || device == OmDevice::ai_cpu;
  return {names.at(static_cast<std::size_t>(device)), off_the_npu ? Tone::warning : Tone::plain};
}

Field bytes_field(const char* title, auto bytes) { return {{title, Kind::count, "bytes"}, bytes}; }

std::vector<Line> om_facts(const OmModel& om) {
  const OmHeader& header = om.header;
  std::vector<Line> facts;
  if (!header.kind.empty()) {
    add_fact(facts, "Kind",
             fmt::format("{}, {} (type {}){}", name_of(header.family), header.kind,
                         header.model_type, header.encrypted ? ", encrypted" : ""));
  }
  add_fact(facts, "Name", header.name);
  if (header.version > 0) {
    add_fact(facts, "Header",
             fmt::format("version {}, IR version {}", header.version, header.ir_version));
  }
  add_fact(facts, "Platform", header.platform_version);
  if (om.weight_bytes > 0)
    add_fact(facts, "Weights", size_text(static_cast<std::uint64_t>(om.weight_bytes)));
  add_fact(facts, "Nested operators", counts_text(om.nested_operators));
  add_fact(facts, "Source outputs", join(om.source_outputs, ", "));
  if (!om.runtime_inputs.empty() || !om.runtime_outputs.empty()) {
    add_fact(facts, "At run time", signature_text(om.runtime_inputs, om.runtime_outputs));
  }
  return facts;
}

Table placement_table(const std::vector<OmPart>& parts) {
  Table table;
  for (const auto& part : parts) {
    add_row(table, {{{"Runs on"}, device_cell(part.device)},
                    {{"Part", Kind::name}, part.name},
                    {{"Engine", Kind::name}, part.engine},
                    {{"Operators", Kind::prose}, counts_text(part.operators)}});
  }
  return table;
}

Table partition_table(const std::vector<OmPartition>& partitions) {
  Table table;
  for (const auto& partition : partitions) {
    add_row(table, {{{"Partition", Kind::prose}, partition.kind},
                    {{"Type", Kind::count}, partition.type},
                    bytes_field("Size", partition.size),
                    bytes_field("Offset", partition.offset)});
  }
  return table;
}

struct Targets {
  Table targets;
  Table sections;
  Table kernels;
};

void add_target(Targets& tables, const OmTarget& target) {
  const Field name{{"Target", Kind::name}, target.name};
  add_row(tables.targets, {name,
                           {{"For"}, device_cell(target.device)},
                           {{"Chip", Kind::name}, target.chip},
                           {{"Compiler", Kind::name}, target.compiler_version},
                           bytes_field("Memory", target.memory_bytes),
                           bytes_field("Weights", target.weight_bytes),
                           {{"Kernels", Kind::count}, target.kernels.size()},
                           {{"Tasks", Kind::prose}, counts_text(target.tasks)}});
  for (const auto& section : target.sections) {
    add_row(tables.sections, {name,
                              {{"Section", Kind::prose}, section.kind},
                              {{"Type", Kind::count}, section.type},
                              bytes_field("Size", section.size)});
  }
  for (const auto& kernel : target.kernels) {
    add_row(tables.kernels,
            {name, {{"Kernel", Kind::name}, kernel.name}, bytes_field("Size", kernel.size)});
  }
}

}  // namespace

void add_view(Document& document, const OmModel& om) {
  Targets tables;
  for (const auto& target : om.compiled_targets) add_target(tables, target);
  for (const auto& target : om.ascend_targets) add_target(tables, target);
  const auto facts = om_facts(om);
  const auto placement = placement_table(om.placement);
  const auto partitions = partition_table(om.partitions);

  append(document.sections, {{"Where it runs", without_empty_columns(placement)},
                             {"Offline model", {}, facts},
                             {"", partitions},
                             {"Compiled targets", without_empty_columns(tables.targets)},
                             {"", tables.sections},
                             {"", tables.kernels, {}, true}});
  append(document.sheets, {{"Offline model", fact_table(facts)},
                           {"Placement", placement},
                           {"Partitions", partitions},
                           {"Targets", tables.targets},
                           {"Sections", tables.sections},
                           {"Kernels", tables.kernels}});
}

}  // namespace nngauge::report
