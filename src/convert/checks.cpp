#include "convert/checks.h"

#include "base/codes.h"
#include "measure/executor.h"
#include "models/open.h"

namespace nngauge {
namespace {

Case case_of(const Model& model, Device device, Precision precision) {
  Case made{&model, settings_for(model)};
  made.settings.precision = precision;
  if (device == Device::npu) made.settings.device = device;
  return made;
}

void call_unchecked(CaseResult& item) {
  item.status = Status::unproven;
  add_doubt(item.accuracy ? *item.accuracy : item.accuracy.emplace(), Code::port_not_checked);
}

}  // namespace

Run check_ports(const std::vector<Port*>& ports, std::optional<Precision> stated,
                const BenchmarkSettings& checking, Inputs& inputs, const Control& control) {
  const Conditions& conditions = checking.conditions;
  const bool on_arm = executor_of(conditions.site).machine().architecture == "aarch64";
  std::vector<Case> cases;
  for (const Port* port : ports) {
    const Variant variant = port->conversion.variant;
    const bool half = variant == Variant::fp16_mixed || (on_arm && variant == Variant::fp16);
    cases.push_back(case_of(port->model, port->order.hardware.device,
                            stated.value_or(half ? Precision::fp16 : Precision::fp32)));
  }
  Runtimes runtimes(conditions, control);
  Run run = benchmark(checking, cases, inputs, runtimes, control).run;

  for (std::size_t i = 0; i < cases.size(); ++i) {
    CaseResult& item = run.cases[i];
    const auto again = [&] {
      item = benchmark(checking, {cases[i]}, inputs, runtimes, control.part(1, 0)).run.cases[0];
    };
    if (ports[i]->conversion.files.empty()) {
      give_up(item, *ports[i]->model.failure);
    } else if (!stated && ports[i]->conversion.variant == Variant::fp16 &&
               fp16_did_nothing(item.precision, item.effective.arithmetic())) {
      cases[i].settings.precision = Precision::fp32;
      again();
    } else if (item.status == Status::unavailable) {
      // With no NPU, the CPU can still show that a port is wrong.
      const Device usual = ports[i]->model.format.usual_device;
      if (std::exchange(cases[i].settings.device, usual) != usual) again();
      if (item.status == Status::ok || item.status == Status::unavailable) call_unchecked(item);
    }
  }
  return run;
}

std::optional<PortStage> stage_of(const Port& port, const CaseResult& item) {
  if (port.conversion.files.empty())
    return port.refused ? std::optional(PortStage::refused) : std::nullopt;
  if (item.status == Status::inaccurate) return PortStage::wrong;
  if (item.status != Status::error) return PortStage::passed;
  if (item.cause && item.cause->is(Code::case_interrupted)) return std::nullopt;
  return PortStage::does_not_run;
}

PartCheck part_check(const Port& port, const CaseResult& item, const BenchmarkSettings& checking,
                     const Control& control) {
  Control quiet = control;
  quiet.progress = Control().progress;
  return [quiet, conditions = checking.conditions, limits = checking.judging.limits,
          row = port.model.made_for, precision = item.precision,
          device = item.device == Device::cpu ? Device::cpu : port.order.hardware.device](
             const PartFiles& files) -> PartOutcome {
    const Model source = open_model(files.source, conditions, quiet);
    Model part = open_model(files.port, conditions, quiet, ModelChoices().with_names_of(source));
    part.made_for = row;
    Inputs inputs({.inputs = {{.text = files.inputs}}}, {}, &source);
    Runtimes runtimes(conditions, quiet);
    const BenchmarkSettings once{.schedule = {.rounds = 1},
                                 .conditions = conditions,
                                 .judging = {.limits = limits, .plots = false},
                                 .reference = &source};
    const CaseResult checked =
        benchmark(once, {case_of(part, device, precision)}, inputs, runtimes, quiet).run.cases[0];
    quiet.go_on();
    if (checked.status == Status::error) return {.error = checked.error};
    PartOutcome outcome{.ran = true, .rel_l2 = largest_error(checked)};
    if (checked.status == Status::inaccurate)
      outcome.error = checked.error.value_or("its result is wrong");
    return outcome;
  };
}

}  // namespace nngauge
