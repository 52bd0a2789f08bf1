#include "jobs/convert.h"

#include <algorithm>

#include "base/codes.h"
#include "convert/checks.h"
#include "convert/delivery.h"
#include "convert/mixed.h"
#include "jobs/diverge.h"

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
  const auto any = [](Variant) { return true; };
  for (const Target target : settings.targets) add(target, any);
  if (!settings.all) return wanted;
  for (const Target target : usual_targets()) add(target, any);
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
  for (const auto& [key, value] : item.options)
    diverging.cases.options.push_back({item.backend, key, value});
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

std::vector<std::string> suspects_of(const std::optional<Culprit>& first) {
  if (!first) return {};
  std::vector<std::string> tensors{first->tensor};
  for (const LayerName& layer : first->fused) tensors.push_back(layer.tensor);
  return tensors;
}

// Names the nodes that the port fails for, and converts again for as long as rewrites cure some.
// `best` and its case end as the attempt that got farthest.
void search_and_cure(Port*& best, CaseResult& best_case, SourceModel& source,
                     const ConvertSettings& settings, const BenchmarkSettings& checking,
                     const Control& control) {
  // A cure may bring another fault to light.
  constexpr int max_conversions = 6;
  const Conditions& conditions = checking.conditions;
  Port* port = best;
  CaseResult item = best_case;
  for (int conversions = 1;; ++conversions) {
    const auto stage = stage_of(*port, item);
    Conversion& conversion = port->conversion;
    if (stage == PortStage::wrong)
      add_first_wrong_layer(conversion, item, settings, source.inputs(), conditions, control);
    if (stage >= stage_of(*best, best_case)) {
      best = port;
      best_case = item;
    }
    if (stage == PortStage::passed && conversions > 1) keep_cures(port->order);
    if (!stage || stage == PortStage::passed) return;

    const Blame blame = blame_nodes(port->order, *stage, suspects_of(conversion.first),
                                    part_check(*port, item, checking, control),
                                    converter_limit_s(conditions), control);
    conversion.refusal = blame.refusal;
    if (blame.cures.empty() || conversions == max_conversions) return;
    control.progress(1, fmt::format("converting to {} again", name_of(conversion.target)));
    port = &source.convert_again(*port, blame.cures);
    item = check_ports({port}, settings.precision, checking, source.inputs(), control).cases[0];
  }
}

void get_through(Port*& port, CaseResult& item, SourceModel& source,
                 const ConvertSettings& settings, const BenchmarkSettings& checking,
                 const Control& control) {
  try {
    search_and_cure(port, item, source, settings, checking, control);
  } catch (const UserError& error) {
    port->conversion.steps.emplace_back(
        fmt::format("the nodes to blame are not known: {}", error.what()));
  } catch (const Cancelled&) {
    port->conversion.steps.emplace_back("the search for the nodes to blame was interrupted");
  }
}

// A target's quantised variants start from its fp32 port, so that is got through first.
struct FloatPort {
  Port* port = nullptr;
  bool is_right = false;
};
using FloatPorts = std::map<Target, FloatPort>;

std::vector<Port*> make_ports(const std::vector<Wanted>& wanted, FloatPorts& floats,
                              SourceModel& source, const ConvertSettings& settings,
                              const BenchmarkSettings& checking, const Control& control) {
  const auto is_searched = [](const Wanted& port) {
    return is_mixed(port.second) && lack_of(port.first, port.second) == nullptr;
  };
  MixedSearches searches(source, checking, settings.precision, settings.search_time_s,
                         std::count_if(wanted.begin(), wanted.end(), is_searched));
  const auto starts_from_fp32 = [&](Target target) {
    return std::any_of(wanted.begin(), wanted.end(), [&](const Wanted& port) {
      return port.first == target && is_quantised(port.second) &&
             lack_of(target, port.second) == nullptr;
    });
  };
  std::vector<Port*> ports;
  const double share = 1 / static_cast<double>(wanted.size());
  for (const auto& [target, variant] : wanted) {
    const Control part = control.part(share * static_cast<double>(ports.size()), share);
    part.progress(0, fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
    if (starts_from_fp32(target) && !floats.contains(target)) {
      Port* port = &source.convert(target, Variant::fp32);
      CaseResult item =
          check_ports({port}, {}, checking, source.inputs(), part.part(0, 0)).cases[0];
      get_through(port, item, source, settings, checking, part.part(0, 0));
      floats[target] = {port, item.status == Status::ok};
    }
    const auto from = floats.find(target);
    if (from == floats.end() || variant == Variant::fp16 || lack_of(target, variant) != nullptr) {
      ports.push_back(&source.convert(target, variant));
    } else if (const auto [port, is_right] = from->second; variant == Variant::fp32) {
      ports.push_back(port);
    } else {
      ports.push_back(is_mixed(variant) ? &searches.search(*port, is_right, variant, true, part)
                                        : &source.quantise(*port, variant));
    }
  }
  return ports;
}

}  // namespace

Result run_job(const ConvertSettings& settings, const Conditions& conditions,
               const Control& control) {
  if ((settings.targets.empty() && !settings.all) || settings.out.empty())
    fail("convert needs --to and --out, as in --to all --out ported/.");
  const auto task = open_task(settings.check.task, conditions.timeout_s, control);
  SourceModel source(settings.model, settings.inputs, conditions, control,
                     {settings.device, settings.chip});
  const std::vector<Wanted> wanted = wanted_ports(settings);
  const auto lacks = [&](Target target) {
    return std::none_of(wanted.begin(), wanted.end(),
                        [&](const Wanted& port) { return port.first == target; });
  };
  if (!settings.chip.empty() && lacks(Target::om))
    fail("--chip is for Huawei's converters. Add om to --to, or leave it out.");
  if (settings.device == Device::gpu)
    fail(
        "no port is made for the GPU. Leave out --device, and give the ports to run --device gpu.");
  if (settings.device == Device::npu && lacks(Target::ms) && lacks(Target::om))
    fail("only ms and om ports run on the NPU. Add one of them to --to, or leave out --device.");
  for (const Wanted& port : wanted) {
    if (is_calibrated(port.second) && !source.can_calibrate()) {
      fail(
          "--variants {} is calibrated on real inputs. Give --input a folder of samples, or try "
          "int8-dynamic or int8-weights, which need none.",
          name_of(port.second));
    }
  }
  const Delivery delivery(source.model(), settings.out, settings.overwrite);
  for (const auto& [target, variant] : wanted)
    delivery.check(ported_name(fs::path(settings.model).stem(), target, variant));

  const BenchmarkSettings checking{.schedule = {.rounds = 1, .seed = settings.inputs.seed},
                                   .conditions = conditions,
                                   .judging = judging_of(settings.check, settings.inputs.map),
                                   .task = task.get(),
                                   .reference = &source.model()};
  FloatPorts floats;
  std::vector<Port*> ports =
      make_ports(wanted, floats, source, settings, checking, control.part(0, 0.6));
  Conversions all{
      check_ports(ports, settings.precision, checking, source.inputs(), control.part(0.6, 0.1))};

  const double share = 0.3 / static_cast<double>(ports.size());
  for (std::size_t i = 0; i < ports.size(); ++i) {
    CaseResult& item = all.cases[i];
    const auto [target, variant] = wanted[i];
    const Control part = control.part(0.7 + share * static_cast<double>(i), share);
    if (is_quantised(variant)) {
      // Its error is its rounding, which no rewrite takes away.
      if (item.status == Status::inaccurate)
        add_first_wrong_layer(ports[i]->conversion, item, settings, source.inputs(), conditions,
                              part);
      if (item.accuracy && item.status != Status::ok && !floats.at(target).is_right)
        ports[i]->conversion.steps.emplace_back(Code::fp32_port_not_right);
    } else if (variant != Variant::fp32 || !floats.contains(target)) {
      get_through(ports[i], item, source, settings, checking, part);
    }
    Conversion& conversion = all.conversions.emplace_back(ports[i]->conversion);
    if (item.accuracy && !item.error)
      add_end_changes(conversion, item, source, settings.inputs.map);
    deliver(*ports[i], delivery, conversion, item);
  }
  return {std::move(all)};
}

}  // namespace nngauge
