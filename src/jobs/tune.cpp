#include "jobs/tune.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "benchmark/machine_load.h"
#include "benchmark/search_time.h"
#include "convert/delivery.h"
#include "convert/source_model.h"
#include "measure/executor.h"
#include "measure/round_count.h"

namespace nngauge {
namespace {

using Wanted = std::vector<std::pair<Target, Variant>>;

Wanted wanted_ports(SourceModel& source, const TuneSettings& settings, Notes& notes) {
  std::vector<Target> targets = settings.targets;
  if (targets.empty()) {
    targets = usual_targets();
    targets.insert(targets.begin(), Target::onnx);
  }
  std::vector<Variant> variants = settings.variants;
  if (variants.empty()) variants = {Variant::fp32, Variant::fp16, Variant::int8};
  if (!source.can_calibrate() && std::erase(variants, Variant::int8) > 0)
    notes.emplace_back("int8 was not tried: it needs --input with real samples");

  const bool sizes_differ = source.samples_differ_in_size();
  std::vector<std::string> left_out;
  Wanted wanted;
  for (const Target target : targets) {
    if (sizes_differ && source.freezes_sizes(target)) {
      left_out.emplace_back(name_of(target));
      continue;
    }
    for (const Variant variant : variants) {
      if (has_variant(target, variant)) wanted.emplace_back(target, variant);
    }
  }
  if (!left_out.empty()) {
    notes.push_back({Code::samples_differ_in_size,
                     {{"targets", join(left_out, ", ")}, {"count", left_out.size()}}});
  }
  return wanted;
}

void announce_time(const Wanted& wanted, SourceModel& source, const TuneSettings& settings,
                   const BenchmarkSettings& benchmarking, const Control& control) {
  const auto searching_s =
      search_time_s(wanted.size() + 1, settings.search, benchmarking, source.inputs(), control);
  if (!searching_s) return;
  double converting_s = 0;
  for (const auto& [target, variant] : wanted)
    converting_s += conversion_time_s(target, variant, source.model().size_bytes);
  control.announce(fmt::format(
      "this will take about {}: {} to convert, unless the ports are cached, and {} to load, check "
      "and time the cases",
      duration_text(converting_s + *searching_s), duration_text(converting_s),
      duration_text(*searching_s)));
}

std::vector<const Port*> convert_all(SourceModel& source, const Wanted& wanted,
                                     const Control& control) {
  std::vector<const Port*> ports;
  std::optional<Target> refused;  // Its other variants would fail in the same way.
  double done = 0;
  for (const auto& [target, variant] : wanted) {
    control.progress(done++ / static_cast<double>(wanted.size()),
                     fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
    if (refused == target) continue;
    ports.push_back(&source.convert(target, variant));
    if (variant == Variant::fp32 && ports.back()->model.failure) refused = target;
  }
  return ports;
}

}  // namespace

Result run_job(const TuneSettings& settings, const Conditions& conditions, const Control& control) {
  if (settings.search.budget.memory_mb && conditions.in_process)
    fail("--max-memory needs a worker's own peak. Leave out --in-process.");
  if (settings.search.budget.memory_mb) refuse_under_emulation("--max-memory", conditions.site);
  const bool emulated = is_emulated(conditions.site);
  if (settings.out && !emulated) prepare_folder(*settings.out);

  Result result;
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);
  SourceModel source(settings.model, settings.inputs, conditions, control);
  const BenchmarkSettings benchmarking{.schedule = {.seed = settings.inputs.seed},
                                       .conditions = conditions,
                                       .judging = judging_of(settings.check, settings.inputs.map),
                                       .task = task.get(),
                                       .reference = &source.model()};
  const Wanted wanted = wanted_ports(source, settings, result.notes);
  if (settings.out && emulated) result.notes.emplace_back(Code::no_winner_to_deliver);
  if (!emulated) announce_time(wanted, source, settings, benchmarking, control);
  const auto ports = convert_all(source, wanted, control.part(0, 0.3));
  std::vector<const Model*> models{&source.model()};
  for (const Port* port : ports) models.push_back(&port->model);
  const MachineLoad load;
  Tuning tuning =
      search(models, settings.search, benchmarking, source.inputs(), control.part(0.3, 0.7));
  add_all(result.notes, load.notes(tuning, conditions));

  for (const Port* port : ports) {
    const auto& files = port->conversion.files;
    for (std::size_t i = 0; i < tuning.cases.size(); ++i) {
      CaseResult& item = tuning.cases[i];
      if (item.model != port->model.path) continue;
      if (files.empty()) give_up(item, *port->model.failure);
      add_all(item.notes, port->conversion.steps);
      for (const Rewrite& rewrite : port->conversion.rewrites)
        item.notes.emplace_back(rewrite.text);
      if (source.freezes_sizes(port->conversion.target))
        item.notes.push_back({Code::sizes_frozen, {{"shapes", shapes_text(item.inputs)}}});
      if (i != tuning.best || !settings.out) continue;
      try {
        item.model =
            Delivery(source.model(), *settings.out, settings.overwrite).deliver(port->model).at(0);
      } catch (const UserError& error) {
        result.failures.emplace_back(error.what());  // The search is still worth its report.
      }
    }
  }
  result.findings = std::move(tuning);
  return result;
}

}  // namespace nngauge
