#include "jobs/tune.h"

#include "convert/delivery.h"
#include "convert/source_model.h"

namespace nngauge {
namespace {

std::vector<const Port*> convert_all(SourceModel& source, const TuneSettings& settings,
                                     const Control& control, Notes& notes) {
  std::vector<Target> targets = settings.targets;
  if (targets.empty()) {
    targets = usual_targets();
    targets.insert(targets.begin(), Target::onnx);
  }
  std::vector<Variant> variants = settings.variants;
  if (variants.empty()) variants = {Variant::fp32, Variant::fp16, Variant::int8};
  if (!source.can_calibrate() && std::erase(variants, Variant::int8) > 0)
    notes.emplace_back("int8 was not tried: it needs --input with real samples");

  std::vector<const Port*> ports;
  double done = 0;
  for (const Target target : targets) {
    for (const Variant variant : variants) {
      control.progress(done++ / static_cast<double>(targets.size() * variants.size()),
                       fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
      if (!has_variant(target, variant)) continue;
      ports.push_back(&source.convert(target, variant));
      // Its other variants would fail in the same way.
      if (variant == Variant::fp32 && ports.back()->model.failure) break;
    }
  }
  return ports;
}

}  // namespace

Result run_job(const TuneSettings& settings, const Conditions& conditions, const Control& control) {
  if (settings.search.budget.memory_mb && conditions.in_process)
    fail("--max-memory needs a worker's own peak. Leave out --in-process.");
  if (settings.out) check_delivery(std::filesystem::path(*settings.out) / ".nngauge", true);

  Result result;
  SourceModel source(settings.model, settings.inputs, conditions, control);
  const auto ports = convert_all(source, settings, control.part(0, 0.3), result.notes);
  std::vector<const Model*> models{&source.model()};
  for (const Port* port : ports) models.push_back(&port->model);

  const BenchmarkSettings benchmarking{.schedule = {.seed = settings.inputs.seed},
                                       .conditions = conditions,
                                       .judging = {.limits = settings.limits},
                                       .reference = &source.model()};
  Tuning tuning =
      search(models, settings.search, benchmarking, source.inputs(), control.part(0.3, 0.7));

  for (const Port* port : ports) {
    const auto& files = port->conversion.files;
    for (std::size_t i = 0; i < tuning.cases.size(); ++i) {
      CaseResult& item = tuning.cases[i];
      if (item.model != port->model.path) continue;
      if (files.empty()) give_up(item, *port->model.failure);
      add_all(item.notes, port->conversion.steps);
      if (i != tuning.best || !settings.out) continue;
      try {
        item.model = deliver_files({files.begin(), files.end()}, *settings.out, settings.overwrite);
      } catch (const UserError& error) {
        result.failures.emplace_back(error.what());  // The search is still worth its report.
      }
    }
  }
  result.findings = std::move(tuning);
  return result;
}

}  // namespace nngauge
