#include "convert/source_model.h"

#include <utf8.h>

#include <algorithm>

#include "base/codes.h"
#include "convert/toolbox.h"
#include "models/find.h"
#include "models/open.h"
#include "stream/model_stream.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace {

// More samples hardly move the ranges, and each costs MNN the reading of a text file.
constexpr std::size_t max_calibration_samples = 32;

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

}  // namespace

void Port::open(const Conditions& conditions, const Control& control) {
  model = open_model(conversion.files.at(0), conditions, control, choices);
  constexpr std::array rows{LimitRow::fp32, LimitRow::fp16, LimitRow::int8};
  model.made_for = rows.at(static_cast<std::size_t>(conversion.variant));
  for (const Note& step : conversion.steps) {
    if (step.is(Code::calibrated_on_one_input)) model.doubt = step;
  }
}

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

SomeSamples SourceModel::spread_samples(std::size_t count) {
  const auto feed = [this, count](std::size_t i) {
    return inputs_.feed(model_, {.sample = i * inputs_.sample_count() / count});
  };
  return {count, [feed](std::size_t i) { return feed(i).tensors; },
          [feed](std::size_t i) { return feed(i).sha256.get(); }};
}

// At most every second sample, so that the check has some that calibration did not see.
SomeSamples SourceModel::calibration() {
  if (!inputs_.is_stream())
    return spread_samples(std::min((inputs_.sample_count() + 1) / 2, max_calibration_samples));
  const auto feeds = std::make_shared<const std::vector<Feed>>(
      feeds_to_calibrate(8 * max_calibration_samples, model_, inputs_, conditions_, control_));
  return {feeds->size(), [feeds](std::size_t i) { return feeds->at(i).tensors; },
          [feeds](std::size_t i) { return feeds->at(i).sha256.get(); }};
}

Note SourceModel::calibration_note(const SomeSamples& calibration) {
  if (inputs_.is_stream())
    return fmt::format("calibrated on {} steps, with their state", calibration.count);
  const std::size_t all = inputs_.sample_count();
  const std::string first = calibration.hash(0);
  // Copies of one file are one input too.
  for (std::size_t sample = 1; sample < all; ++sample) {
    if (inputs_.feed(model_, {.sample = sample}).sha256.get() != first)
      return fmt::format("calibrated on {} of the {} samples", calibration.count, all);
  }
  return Code::calibrated_on_one_input;
}

Port& SourceModel::convert(Target target, Variant variant, std::vector<TensorInfo> exposed) {
  Order order{&model_, target, variant};
  if (target == Target::om) order.hardware = {Device::npu, hardware_.chip};
  if (target == Target::ms) order.hardware.device = hardware_.device;
  if (shape_given_ || !info_of(target).keeps_open_sizes) order.shapes = shapes_;
  order.exposed = std::move(exposed);
  order.checks = spread_samples(std::min(inputs_.sample_count(), max_check_samples));
  if (variant == Variant::int8) order.calibration = calibration();
  return carry_out(std::move(order));
}

Port& SourceModel::convert_again(const Port& port, const std::vector<Cure>& cures) {
  Order order = port.order;
  order.cures.insert(order.cures.end(), cures.begin(), cures.end());
  return carry_out(std::move(order));
}

Port& SourceModel::carry_out(Order order) {
  const Target target = order.target;
  const Variant variant = order.variant;
  Port& port = ports_.emplace_back(Port{{target, variant}, {}, port_choices_, std::move(order)});
  Conversion& conversion = port.conversion;
  const auto unmade = [&](Failure failure) -> Port& {
    const std::string name =
        ported_name(std::filesystem::path(model_.path).stem(), target, variant);
    port.model = {.path = name, .format = *format_of(name), .failure = std::move(failure)};
    return port;
  };
  if (!has_variant(target, variant)) {
    return unmade(
        {fmt::format("nngauge makes no {} variant for {}", name_of(variant), name_of(target)),
         true});
  }
  if (const ConverterInfo tool = converter_for(target); tool.state == ToolState::missing)
    return unmade({tool.detail, true});

  PortFiles made;
  try {
    if (port.order.cures.empty()) port.order.cures = recall_cures(port.order);
    made = convert_model(port.order, converter_limit_s(conditions_), control_);
  } catch (const ModelFailure&) {
    throw;  // The source's own, which no other target would get past.
  } catch (const UserError& error) {
    return unmade({error.message()});
  }
  conversion.log = made.log;
  conversion.steps = std::move(made.steps);
  conversion.rewrites = std::move(made.rewrites);
  port.refused = made.refused;
  if (made.error) return unmade({fmt::format("{} (log: {})", *made.error, *conversion.log)});
  conversion.cached = made.cached;
  conversion.files = {made.files.begin(), made.files.end()};
  if (variant == Variant::int8)
    conversion.steps.push_back(calibration_note(port.order.calibration));
  port.open(conditions_, control_);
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
