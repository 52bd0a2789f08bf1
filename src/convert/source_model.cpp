#include "convert/source_model.h"

#include <utf8.h>

#include <algorithm>

#include "base/codes.h"
#include "base/sha256.h"
#include "convert/toolbox.h"
#include "models/open.h"
#include "stream/model_stream.h"
#include "tensor/arrange.h"

namespace nngauge {
namespace {

// More samples hardly move the ranges, and each costs MNN the reading of a text file.
constexpr std::size_t max_calibration_samples = 32;

constexpr std::uint64_t max_source_bytes = std::uint64_t{1} << 31;

Model open_source(const std::string& path, const ModelChoices& choices,
                  const Conditions& conditions, const Control& control) {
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
                         const Conditions& conditions, Control control)
    : conditions_(conditions),
      control_(std::move(control)),
      model_(open_source(path, settings.choices, conditions, control_)),
      port_choices_(choices_for_ports(model_, settings)),
      inputs_(settings, {}, &model_),
      shape_given_(!settings.shape_sets.front().empty()),
      can_calibrate_(std::any_of(settings.inputs.begin(), settings.inputs.end(),
                                 [](const Source& source) { return !source.generator; })) {
  if (inputs_.shape_set_count() > 1)
    fail("--shape lists several shapes, but a conversion is for one. Give one for each input.");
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

// It takes at most every second sample, so that the check has some that calibration did not see.
Calibration SourceModel::calibration(Notes& steps) {
  if (inputs_.is_stream()) {
    const auto feeds =
        feeds_to_calibrate(8 * max_calibration_samples, model_, inputs_, conditions_, control_);
    std::vector<Bytes> hashes;
    for (const Feed& feed : feeds) hashes.push_back(Bytes::own(feed.sha256.get()));
    steps.emplace_back(fmt::format("calibrated on {} steps, with their state", feeds.size()));
    return {feeds.size(), sha256(hashes), [feeds](std::size_t i) { return feeds[i].tensors; }};
  }
  const std::size_t all = inputs_.sample_count();
  const std::size_t count = std::min((all + 1) / 2, max_calibration_samples);
  const auto feed = [this, all, count](std::size_t i) {
    return inputs_.feed(model_, {.sample = i * all / count});
  };
  std::vector<Bytes> hashes;
  hashes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) hashes.push_back(Bytes::own(feed(i).sha256.get()));
  // Copies of one file are one input too.
  bool varied = false;
  for (std::size_t sample = 1; sample < all && !varied; ++sample)
    varied = inputs_.feed(model_, {.sample = sample}).sha256.get() != hashes[0].text();
  steps.push_back(varied ? Note(fmt::format("calibrated on {} of the {} samples", count, all))
                         : Note(Code::calibrated_on_one_input));
  return {count, sha256(hashes), [feed](std::size_t i) { return feed(i).tensors; }};
}

Port& SourceModel::convert(Target target, Variant variant, std::vector<TensorInfo> exposed) {
  Port& port = ports_.emplace_back(Port{{target, variant}, {}, port_choices_});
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

  Order order{model_.path, model_.sha256, model_.size_bytes, target, variant};
  order.source_files = {model_.path};
  for (const auto& [path, hash] : model_.companion_sha256) {
    order.source_sha256 += hash;
    order.source_files.emplace_back(path);
  }
  if (shape_given_ || !info_of(target).keeps_open_sizes) order.shapes = shapes_;
  order.layouts = model_.layouts;
  order.exposed = std::move(exposed);
  if (variant == Variant::int8) order.calibration = calibration(conversion.steps);
  PortFiles made;
  try {
    made = convert_model(order, 10 * conditions_.timeout_s, control_);
  } catch (const UserError& error) {
    return unmade({error.message()});
  }
  conversion.log = made.log;
  if (made.error) return unmade({fmt::format("{} (log: {})", *made.error, *conversion.log)});
  conversion.cached = made.cached;
  conversion.files = {made.files.begin(), made.files.end()};
  conversion.steps.insert(conversion.steps.begin(), made.steps.begin(), made.steps.end());
  if (target == Target::om) conversion.steps.emplace_back(Code::omg_untested);
  port.open(conditions_, control_);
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
