#include "jobs/convert.h"

#include <algorithm>

#include "base/codes.h"
#include "benchmark/benchmark.h"
#include "convert/delivery.h"
#include "convert/source_model.h"
#include "jobs/diverge.h"
#include "measure/executor.h"

namespace nngauge {

namespace fs = std::filesystem;

namespace {

using Wanted = std::pair<Target, Variant>;

std::vector<Wanted> wanted_ports(const ConvertSettings& settings) {
  std::vector<Wanted> wanted;
  const auto add = [&](Target target, const auto& suits) {
    for (const Variant variant :
         settings.variants.empty() ? std::vector{Variant::fp32} : settings.variants) {
      const Wanted port(target, variant);
      if (suits(variant) && std::count(wanted.begin(), wanted.end(), port) == 0)
        wanted.push_back(port);
    }
  };
  for (const Target target : settings.targets) add(target, [](Variant) { return true; });
  if (!settings.all) return wanted;
  for (const Target target : usual_targets())
    add(target, [&](Variant variant) { return has_variant(target, variant); });
  add(Target::onnx, [](Variant variant) { return variant != Variant::fp32; });
  return wanted;
}

// From now on the case is of the copy in --out.
void deliver(const Port& port, const Delivery& delivery, Conversion& conversion, CaseResult& item) {
  const bool is_wrong = item.status == Status::inaccurate || item.status == Status::error;
  item.model = delivery.place_of(fs::path(port.model.path).filename());
  if (item.cause && item.cause->is(Code::case_interrupted)) conversion.files.clear();
  if (conversion.files.empty()) return;
  try {
    conversion.files =
        is_wrong ? delivery.deliver_as_wrong(port.model) : delivery.deliver(port.model);
  } catch (const UserError& error) {
    give_up(item, failure_of(error));
    return conversion.files.clear();
  }
  if (is_wrong && fs::exists(item.model))
    item.notes.emplace_back(item.model + " is an earlier port, and was left as it is");
  item.model = conversion.files[0];
  item.companion_sha256.clear();
  for (const auto& [path, hash] : port.model.companion_sha256)
    item.companion_sha256[conversion.files.back()] = hash;
}

void add_end_changes(Conversion& conversion, const CaseResult& item, SourceModel& source,
                     const NameMap& map) {
  std::vector<TensorInfo> outputs = source.model().info.outputs;
  for (TensorInfo& output : outputs) {
    for (const OutputAccuracy& checked : item.accuracy->outputs) {
      if (checked.reference == output.name) output.shape = checked.shape;
    }
  }
  conversion.inputs =
      end_changes(item.inputs, infos_of(source.inputs().feed(source.model()).tensors), map);
  conversion.outputs = end_changes(item.outputs, outputs, map);
}

// An fp16 port is shipped to compute in fp16. So on ARM it is checked in that, wherever its runtime
// can.
Run check_ports(const std::vector<Port*>& ports, std::optional<Precision> stated,
                const BenchmarkSettings& checking, Inputs& inputs, const Control& control) {
  const Conditions& conditions = checking.conditions;
  const bool on_arm = executor_of(conditions.site).machine().architecture == "aarch64";
  std::vector<Case> cases;
  for (const Port* port : ports) {
    const bool half = on_arm && port->conversion.variant == Variant::fp16;
    cases.emplace_back(Case{&port->model, settings_for(port->model)}).settings.precision =
        stated.value_or(half ? Precision::fp16 : Precision::fp32);
  }
  Runtimes runtimes(conditions, control);
  Run run = benchmark(checking, cases, inputs, runtimes, control).run;
  for (std::size_t i = 0; i < cases.size() && !stated; ++i) {
    if (!fp16_did_nothing(run.cases[i].precision, run.cases[i].effective.arithmetic())) continue;
    cases[i].settings.precision = Precision::fp32;
    run.cases[i] =
        benchmark(checking, {cases[i]}, inputs, runtimes, control.part(1, 0)).run.cases[0];
  }
  return run;
}

// On the sample that was worst.
void add_first_wrong_layer(Conversion& conversion, CaseResult& item,
                           const ConvertSettings& settings, const Inputs& inputs,
                           const Conditions& conditions, const Control& control) {
  DivergeSettings diverging{.reference = settings.model,
                            .model = item.model,
                            .inputs = settings.inputs,
                            .limits = settings.check.limits,
                            .only = settings.check.only};
  diverging.cases.precisions = {item.precision};
  diverging.limits.row = item.accuracy->precision;
  if (item.stream) diverging.step = item.stream->first_bad_step;
  const auto& samples = item.accuracy->samples;
  for (std::size_t i = 0; samples && i < inputs.sample_count(); ++i) {
    if (inputs.sample_name(i) == samples->worst) diverging.sample = i;
  }
  if (item.device == Device::npu) {
    diverging.model.reset();
    diverging.via = conversion.target;
  }
  try {
    conversion.first = std::get<Divergence>(run_job(diverging, conditions, control).findings).first;
    if (!conversion.first) item.notes.emplace_back("no single layer is to blame for its error");
  } catch (const UserError& error) {
    item.notes.emplace_back(fmt::format("its first wrong layer is not known: {}", error.what()));
  } catch (const Cancelled&) {
    return;
  }
}

}  // namespace

Result run_job(const ConvertSettings& settings, const Conditions& conditions,
               const Control& control) {
  if ((settings.targets.empty() && !settings.all) || settings.out.empty())
    fail("convert needs --to and --out, as in --to all --out ported/.");
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);
  SourceModel source(settings.model, settings.inputs, conditions, control);
  const std::vector<Wanted> wanted = wanted_ports(settings);
  for (const Wanted& port : wanted) {
    if (port.second == Variant::int8 && !source.can_calibrate())
      fail("--variants int8 is calibrated on real inputs. Give --input a folder of samples.");
  }
  const Delivery delivery(source.model(), settings.out, settings.overwrite);
  for (const auto& [target, variant] : wanted)
    delivery.check(ported_name(fs::path(settings.model).stem(), target, variant));

  std::vector<Port*> ports;
  for (const auto& [target, variant] : wanted) {
    control.progress(0.8 * static_cast<double>(ports.size()) / static_cast<double>(wanted.size()),
                     fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
    ports.push_back(&source.convert(target, variant));
  }
  const BenchmarkSettings checking{.schedule = {.rounds = 1, .seed = settings.inputs.seed},
                                   .conditions = conditions,
                                   .judging = judging_of(settings.check, settings.inputs.map),
                                   .task = task.get(),
                                   .reference = &source.model()};
  Conversions all{
      check_ports(ports, settings.precision, checking, source.inputs(), control.part(0.8, 0.1))};

  for (std::size_t i = 0; i < ports.size(); ++i) {
    Conversion& conversion = all.conversions.emplace_back(ports[i]->conversion);
    CaseResult& item = all.cases[i];
    if (conversion.files.empty()) {
      give_up(item, *ports[i]->model.failure);
    } else if (item.status == Status::unavailable) {
      item.status = Status::unproven;
      add_doubt(item.accuracy.emplace(), Code::port_not_checked);
    } else if (item.accuracy) {
      add_end_changes(conversion, item, source, settings.inputs.map);
    }
    deliver(*ports[i], delivery, conversion, item);
    if (item.status == Status::inaccurate) {
      add_first_wrong_layer(conversion, item, settings, source.inputs(), conditions,
                            control.part(0.9, 0.1));
    }
  }
  return {std::move(all)};
}

}  // namespace nngauge
