#include "convert/source_model.h"

#include <utf8.h>

#include <algorithm>

#include "base/codes.h"
#include "convert/toolbox.h"
#include "models/find.h"
#include "models/open.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace {

constexpr std::size_t max_check_samples = 8;

constexpr std::uint64_t max_source_bytes = std::uint64_t{1} << 31;

Model open_source(const std::string& path, const ModelChoices& choices,
                  const Conditions& conditions, const Control& control) {
  refuse_pytorch_file(path);
  if (const auto format = format_of(path); !format || format->name != "onnx") {
    fail("{}: converters start from an ONNX model. Name a file that ends in .onnx.", path);
  }
  // The converters get their paths as JSON, and some write them into text files.
  if (const std::string whole = std::filesystem::absolute(path); !utf8::is_valid(whole))
    fail("{}: this path is not UTF-8, which the converters need. Rename the file or its folder.",
         whole);
  Model model = open_model(path, conditions, control, choices, Hashes::unneeded);
  failing_within<ModelFailure>(path, [&] {
    model.require_readable();
    if (model.size_bytes >= max_source_bytes) {
      fail(
          "it is past the limit of 2 GB, which one ONNX file can hold. Convert it in parts, or "
          "store its weights in fewer bits.");
    }
    add_hashes(model);
  });
  return model;
}

// What is NHWC in the source stays so in every port. What is NCHW is the converter's to move.
ModelChoices choices_for_ports(const Model& source, const InputSettings& settings) {
  ModelChoices choices = choices_of(settings).with_names_of(source);
  choices.layouts = source.layouts;
  std::erase_if(choices.layouts, [](const auto& stated) { return stated.second != Layout::nhwc; });
  return choices;
}

// Huawei's converters decide for themselves how they store weights, and the file tells.
void describe_npu_port(Port& port) {
  Conversion& conversion = port.conversion;
  const std::string tool = converter_for(Target::om, port.order.hardware.chip).tool;
  conversion.steps.push_back({Code::omg_untested, {{"tool", tool}}});
  if (conversion.variant == Variant::fp32 && port.model.stored_weights() == Storage::fp16) {
    conversion.variant = Variant::fp16;
    port.model.made_for = LimitRow::fp16;
    conversion.steps.emplace_back(fmt::format("{} has stored the weights as fp16", tool));
  }
}

SomeSamples samples_of(const Calibration& some) {
  return {some.count, [feed = some.feed](std::size_t i) { return feed(i).tensors; },
          [feed = some.feed](std::size_t i) { return feed(i).sha256.get(); }};
}

// Any but a whole fp16 port is held to the limits that `run` will find for its file.
LimitRow row_of(const Order& order) {
  const bool is_fp16 = order.variant != Variant::fp32 && !is_int8(order.variant);
  return is_fp16 && order.kept.empty() ? LimitRow::fp16 : LimitRow::fp32;
}

std::optional<Failure> obstacle_to(const Order& order) {
  if (const char* const lack = lack_of(order.target, order.variant)) {
    return Failure{fmt::format("nngauge makes no {} variant for {}: {}", name_of(order.variant),
                               name_of(order.target), lack),
                   true};
  }
  if (const ConverterInfo tool = converter_for(order.target); tool.state == ToolState::missing)
    return Failure{tool.detail, true};
  return order.floats != nullptr ? order.floats->model.failure : std::nullopt;
}

void describe_quantised_port(Port& port, const std::optional<Calibration>& calibration) {
  Conversion& conversion = port.conversion;
  if (conversion.variant == Variant::int8_dynamic && conversion.target == Target::mnn) {
    port.model.choices["memory"] = "low";
    conversion.steps.emplace_back(Code::needs_low_memory);
  }
  if (!is_calibrated(conversion.variant)) return;
  conversion.calibration = calibration.value().counts;
  conversion.steps.push_back(calibration->note);
  port.model.calibrated_on = calibration->seen;
  if (calibration->counts.unseen == 0) port.model.doubt = calibration->note;
}

}  // namespace

bool can_quantise(const Order& order) { return !obstacle_to(order); }

SourceModel::SourceModel(const std::string& path, const InputSettings& settings,
                         const Conditions& conditions, Control control, Hardware hardware)
    : conditions_(conditions),
      control_(std::move(control)),
      hardware_(std::move(hardware)),
      model_(open_source(path, settings.choices, conditions, control_)),
      port_choices_(choices_for_ports(model_, settings)),
      inputs_(settings, {}, &model_),
      shape_given_(!settings.shape_sets.front().empty() || !inputs_.dims(0).empty()),
      can_calibrate_(std::any_of(settings.inputs.begin(), settings.inputs.end(),
                                 [](const Source& source) { return !source.generator; })) {
  if (inputs_.shape_set_count() > 1)
    fail("--shape or --dim lists several shapes, but a conversion is for one. Give one of each.");
  const Feed feed = failing_within(path, [&] { return inputs_.feed(model_); });
  for (const Tensor& input : feed.tensors) shapes_[input.info.name] = input.info.shape;
}

bool SourceModel::samples_differ_in_size() {
  bool differ = false;
  for (std::size_t sample = 1; sample < inputs_.sample_count(); ++sample) {
    control_.go_on();
    const Feed feed =
        failing_within(model_.path, [&] { return inputs_.feed(model_, {0, sample}); });
    for (const Tensor& input : feed.tensors)
      differ = differ || shapes_.at(input.info.name) != input.info.shape;
  }
  return differ;
}

bool SourceModel::freezes_sizes(Target target) const {
  const auto& inputs = model_.info.inputs;
  return (shape_given_ || !info_of(target).keeps_open_sizes) &&
         !std::all_of(inputs.begin(), inputs.end(), is_static);
}

Port& SourceModel::convert(Target target, Variant variant, std::vector<TensorInfo> exposed) {
  Order order{&model_, target, variant};
  if (target == Target::om) order.hardware = {Device::npu, hardware_.chip};
  if (target == Target::ms) order.hardware.device = hardware_.device;
  if (shape_given_ || !info_of(target).keeps_open_sizes) order.shapes = shapes_;
  order.exposed = std::move(exposed);
  order.checks = samples_of(spread_samples(max_check_samples, model_, inputs_));
  return carry_out(std::move(order));
}

Port& SourceModel::convert_again(const Port& port, const std::vector<Cure>& cures) {
  Order order = port.order;
  order.cures.insert(order.cures.end(), cures.begin(), cures.end());
  return carry_out(std::move(order));
}

Port& SourceModel::quantise(const Port& floats, Variant variant) {
  return carry_out(order_for(floats, variant));
}

Order SourceModel::order_for(const Port& floats, Variant variant) {
  Order order = floats.order;
  order.variant = variant;
  order.floats = &floats;
  if (!can_quantise(order) || !(is_calibrated(variant) || is_mixed(variant))) return order;
  if (is_calibrated(variant) && !calibration_)
    calibration_ = choose_calibration(model_, inputs_, conditions_, control_);
  const Calibration some = is_calibrated(variant)
                               ? *calibration_
                               : spread_samples(max_calibration_samples, model_, inputs_);
  order.calibration = order.port_calibration = samples_of(some);
  order.port_calibration.tensors = [this, &floats, feed = some.feed](std::size_t i) {
    Inputs pinned = inputs_;
    pinned.pin(feed(i));
    return pinned.feed(floats.model).tensors;
  };
  return order;
}

Port& SourceModel::carry_out(Order order) {
  PortFiles made;
  try {
    if (!obstacle_to(order)) {
      if (order.cures.empty() && order.floats == nullptr) order.cures = recall_cures(order);
      made = convert_model(order, converter_limit_s(conditions_), control_);
    }
  } catch (const ModelFailure&) {
    throw;  // The source's own, which no other target would get past.
  } catch (const UserError& error) {
    made.error = error.what();
  }
  return keep(std::move(order), std::move(made));
}

Port& SourceModel::keep(Order order, PortFiles made) {
  return ports_.emplace_back(open_port(std::move(order), std::move(made)));
}

Port SourceModel::open_port(Order order, PortFiles made) const {
  const Target target = order.target;
  const Variant variant = order.variant;
  Port port{{target, variant}, {}, std::move(order), made.refused};
  Conversion& conversion = port.conversion;
  const auto unmade = [&](Failure failure) {
    const std::string name =
        ported_name(std::filesystem::path(model_.path).stem(), target, variant);
    port.model = {.path = name, .format = *format_of(name), .failure = std::move(failure)};
    conversion.files.clear();
    return std::move(port);
  };
  if (const Port* const floats = port.order.floats;
      floats != nullptr && lack_of(target, variant) == nullptr) {
    conversion.steps = floats->conversion.steps;
    std::erase_if(conversion.steps, [](const Note& step) { return step.is(Code::port_larger); });
    conversion.rewrites = floats->conversion.rewrites;
    conversion.refusal = floats->conversion.refusal;
  } else {
    conversion.steps = std::move(made.steps);
    conversion.rewrites = std::move(made.rewrites);
  }
  if (auto obstacle = obstacle_to(port.order)) return unmade(std::move(*obstacle));
  if (!made.log.empty()) conversion.log = made.log;
  if (made.error && (made.lacking || !conversion.log)) return unmade({*made.error, made.lacking});
  if (made.error) return unmade({fmt::format("{} (log: {})", *made.error, *conversion.log)});

  conversion.cached = made.cached;
  conversion.files = {made.files.begin(), made.files.end()};
  port.model = open_model(conversion.files.at(0), conditions_, control_, port_choices_);
  port.model.made_for = row_of(port.order);
  if (is_int8(variant) && port.model.stored_weights().value_or(Storage::int8) != Storage::int8)
    return unmade({"its quantiser left all weights in float", true});
  if (is_quantised(variant)) describe_quantised_port(port, calibration_);
  if (is_int8(variant) && !can_calibrate_) conversion.steps.emplace_back(Code::int8_on_noise);
  if (target == Target::om) describe_npu_port(port);
  return port;
}

std::vector<EndChange> end_changes(const std::vector<TensorInfo>& own,
                                   const std::vector<TensorInfo>& source, const NameMap& map) {
  std::vector<EndChange> ends;
  for (const TensorPair pair : pair_tensors(own, source, map, "tensor").pairs) {
    const TensorInfo& from = source[pair.reference];
    const TensorInfo& to = own[pair.own];
    const auto plan = plan_arrangement(from, to).value_or(Arrangement());
    ends.push_back({from.name, to.name, from.shape, to.shape, plan.steps});
  }
  return ends;
}

std::vector<Target> usual_targets() {
  std::vector targets{Target::mnn, Target::ncnn, Target::tflite, Target::ms};
  if (converter_for(Target::om).state == ToolState::ready) targets.push_back(Target::om);
  return targets;
}

}  // namespace nngauge
