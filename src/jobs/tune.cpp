#include "jobs/tune.h"

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "benchmark/machine_load.h"
#include "benchmark/search_time.h"
#include "convert/checks.h"
#include "convert/delivery.h"
#include "convert/mixed.h"
#include "measure/executor.h"
#include "measure/round_count.h"

namespace nngauge {
namespace {

using PortsToTry = std::vector<std::pair<Target, Variant>>;

std::vector<Variant> wanted_variants(const SourceModel& source, const TuneSettings& settings,
                                     const Conditions& conditions, Notes& notes) {
  std::vector<Variant> variants = settings.variants;
  if (variants.empty()) {
    variants = {Variant::fp32,         Variant::fp16,         Variant::int8,
                Variant::int8_dynamic, Variant::int8_weights, Variant::int8_mixed};
    if (executor_of(conditions.site).machine().architecture == "aarch64")
      variants.push_back(Variant::fp16_mixed);
  }
  if (!source.can_calibrate() && std::erase_if(variants, is_calibrated) > 0)
    notes.emplace_back("int8 was not tried with calibration: that needs --input with real samples");
  std::sort(variants.begin(), variants.end());
  variants.erase(std::unique(variants.begin(), variants.end()), variants.end());
  return variants;
}

PortsToTry ports_to_try(SourceModel& source, const TuneSettings& settings,
                        const Conditions& conditions, Notes& notes) {
  std::vector<Target> targets = settings.targets;
  if (targets.empty()) {
    targets = usual_targets();
    targets.insert(targets.begin(), Target::onnx);
  }
  const std::vector<Variant> variants = wanted_variants(source, settings, conditions, notes);
  const bool sizes_differ = source.samples_differ_in_size();
  std::vector<std::string> left_out;
  PortsToTry wanted;
  for (const Target target : targets) {
    if (sizes_differ && source.freezes_sizes(target)) {
      left_out.emplace_back(name_of(target));
      continue;
    }
    for (const Variant variant : variants) {
      // One that was asked for by name gets a row that says why it is lacking.
      if (lack_of(target, variant) == nullptr || !settings.variants.empty())
        wanted.emplace_back(target, variant);
    }
  }
  if (!left_out.empty()) {
    notes.push_back({Code::samples_differ_in_size,
                     {{"targets", join(left_out, ", ")}, {"count", left_out.size()}}});
  }
  return wanted;
}

std::size_t count_searches(const PortsToTry& wanted) {
  return std::count_if(wanted.begin(), wanted.end(), [](const auto& port) {
    return is_mixed(port.second) && lack_of(port.first, port.second) == nullptr;
  });
}

void announce_time(const PortsToTry& wanted, SourceModel& source, const TuneSettings& settings,
                   const BenchmarkSettings& benchmarking, const Control& control) {
  const auto searching_s = search_time_s(wanted.size() - count_searches(wanted) + 1,
                                         settings.search, benchmarking, source.inputs(), control);
  if (!searching_s) return;
  double converting_s = 0;
  for (const auto& [target, variant] : wanted)
    converting_s += conversion_time_s(target, variant, source.model().size_bytes);
  const std::string mixing =
      fmt::format(". Where int8 fails, the searches for mixed ports add up to {}",
                  duration_text(settings.search_time_s));
  control.announce(fmt::format(
      "this will take about {}: {} to convert, unless the ports are cached, and {} to load, check "
      "and time the cases{}",
      duration_text(converting_s + *searching_s), duration_text(converting_s),
      duration_text(*searching_s), count_searches(wanted) > 0 ? mixing : ""));
}

std::vector<const Port*> convert_all(SourceModel& source, const PortsToTry& wanted,
                                     const TuneSettings& settings,
                                     const BenchmarkSettings& benchmarking,
                                     const Control& control) {
  BenchmarkSettings checking = benchmarking;
  checking.schedule.rounds = 1;
  MixedSearches searches(source, checking, {}, settings.search_time_s, count_searches(wanted));
  std::vector<const Port*> ports;
  Port* floats = nullptr;
  double done = 0;
  for (const auto& [target, variant] : wanted) {
    const double share = 1 / static_cast<double>(wanted.size());
    const Control part = control.part(share * done++, share);
    part.progress(0, fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
    if (variant == Variant::fp16 && floats != nullptr && floats->order.target != target)
      floats = nullptr;
    if (variant != Variant::fp16 && (floats == nullptr || floats->order.target != target)) {
      floats = &source.convert(target, Variant::fp32);
      if (variant == Variant::fp32 || floats->model.failure) ports.push_back(floats);
    }
    // Where the fp32 port fails, the others would fail in the same way.
    if (variant == Variant::fp32 || (floats != nullptr && floats->model.failure)) continue;
    if (variant == Variant::fp16 || lack_of(target, variant) != nullptr) {
      ports.push_back(&source.convert(target, variant));
    } else if (!is_mixed(variant)) {
      ports.push_back(&source.quantise(*floats, variant));
    } else {
      const Run run = check_ports({floats}, {}, checking, source.inputs(), part.part(0, 0));
      const Port& mixed =
          searches.search(*floats, run.cases[0].status == Status::ok, variant, false, part);
      // With no layer kept, it is the plain variant again.
      const std::pair plain(target, is_int8(variant) ? Variant::int8 : Variant::fp16);
      if (!mixed.order.kept.empty() || std::count(wanted.begin(), wanted.end(), plain) == 0)
        ports.push_back(&mixed);
    }
  }
  const auto is_lacking = [](const Port* port) {
    const auto& failure = port->model.failure;
    return is_quantised(port->conversion.variant) && failure && failure->unavailable;
  };
  if (settings.variants.empty()) std::erase_if(ports, is_lacking);
  return ports;
}

void add_port_notes(CaseResult& item, const Port& port, const SourceModel& source) {
  const Conversion& conversion = port.conversion;
  if (conversion.files.empty()) give_up(item, *port.model.failure);
  add_all(item.notes, conversion.steps);
  for (const Rewrite& rewrite : conversion.rewrites) item.notes.emplace_back(rewrite.text);
  if (source.freezes_sizes(conversion.target))
    item.notes.push_back({Code::sizes_frozen, {{"shapes", shapes_text(item.inputs)}}});
  if (!port.order.kept.empty())
    item.notes.emplace_back("kept in float: " + join(port.order.kept, ", "));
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
  const PortsToTry wanted = ports_to_try(source, settings, conditions, result.notes);
  if (settings.out && emulated) result.notes.emplace_back(Code::no_winner_to_deliver);
  if (!emulated) announce_time(wanted, source, settings, benchmarking, control);
  const auto ports = convert_all(source, wanted, settings, benchmarking, control.part(0, 0.3));
  std::vector<const Model*> models{&source.model()};
  for (const Port* port : ports) models.push_back(&port->model);
  const MachineLoad load;
  Tuning tuning =
      search(models, settings.search, benchmarking, source.inputs(), control.part(0.3, 0.7));
  add_all(result.notes, load.notes(tuning, conditions));

  for (const Port* port : ports) {
    for (std::size_t i = 0; i < tuning.cases.size(); ++i) {
      CaseResult& item = tuning.cases[i];
      if (item.model != port->model.path) continue;
      add_port_notes(item, *port, source);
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
