#include "jobs/porter.h"

#include <algorithm>

#include "base/sha256.h"
#include "base/text.h"
#include "convert/toolbox.h"
#include "inputs/generator.h"

namespace nngauge {
namespace {

// More hardly move the ranges, and MNN reads each as text.
constexpr std::size_t max_calibration_samples = 32;

Model open_source(const std::string& path, const Isolation& isolation, const Control& control) {
  if (const auto format = format_of(path); !format || format->name != "onnx") {
    fail("{}: converters start from an ONNX model. Name a file that ends in .onnx.", path);
  }
  Model model = open_model(path, isolation, control);
  as_model_failure(path, [&] { model.require_readable(); });
  return model;
}

bool is_file(std::string_view input) {
  return !parse_generator(input.substr(input.rfind('=') + 1));
}

}  // namespace

Porter::Porter(const std::string& source, const DataRequest& data, const Isolation& isolation,
               Control control)
    : isolation_(isolation),
      control_(std::move(control)),
      source_(open_source(source, isolation, control_)),
      feeds_(data, no_models_, &source_),
      shape_given_(!data.shapes.empty()),
      can_calibrate_(std::any_of(data.inputs.begin(), data.inputs.end(), is_file)) {
  if (feeds_.dataset().shape_set_count() > 1) {
    fail("--shape lists several shapes, but a conversion is for one. Give one for each input.");
  }
  try {
    for (const Tensor& input : feeds_.of(source_, {}).tensors) {
      shapes_[input.info.name] = input.info.shape;
    }
  } catch (const UserError& error) {
    fail("{}: {}", source, error.what());
  }
}

// Of several samples, every second at most, so that the check meets some that are new to it.
Calibration Porter::calibration(std::vector<std::string>& steps) {
  const std::size_t all = feeds_.dataset().sample_count();
  const std::size_t count = std::min((all + 1) / 2, max_calibration_samples);
  const auto feed = [this, all, count](std::size_t i) {
    return feeds_.of(source_, {.sample = i * all / count});
  };
  std::vector<Bytes> hashes;
  hashes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) hashes.push_back(Bytes::own(feed(i).sha256.get()));
  steps.push_back(all > 1 ? fmt::format("calibrated on {} of the {} samples", count, all)
                          : "warning: calibrated and checked on the same single input, which "
                            "flatters it; give --input a folder of samples");
  return {count, sha256(hashes), [feed](std::size_t i) { return feed(i).tensors; }};
}

Ported& Porter::port(Target target, Precision variant, std::vector<TensorInfo> exposed) {
  Ported& ported = ports_.emplace_back(Ported{{target, variant}});
  Conversion& conversion = ported.conversion;
  const auto unmade = [&](Failure failure) -> Ported& {
    const std::string name =
        ported_name(std::filesystem::path(source_.path).stem(), target, variant);
    ported.model = {.path = name, .format = *format_of(name), .failure = std::move(failure)};
    return ported;
  };
  if (variant > info_of(target).coarsest) {
    return unmade(
        {fmt::format("nngauge makes no {} variant for {}", name_of(variant), name_of(target)),
         true});
  }
  if (const ConverterInfo tool = converter_for(target); tool.state == ToolState::missing) {
    return unmade({tool.detail, true});
  }

  Order order{source_.path, source_.sha256, source_.size_bytes, target, variant};
  for (const auto& [path, hash] : source_.companion_sha256) order.source_sha256 += hash;
  if (shape_given_ || !info_of(target).keeps_open_sizes) order.shapes = shapes_;
  order.exposed = std::move(exposed);
  if (variant == Precision::int8) order.calibration = calibration(conversion.steps);
  Port port;
  try {
    port = convert_model(order, 10 * isolation_.timeout_s, control_);
  } catch (const UserError& error) {
    return unmade({error.what()});
  }
  conversion.log = port.log;
  if (port.error) return unmade({fmt::format("{} (log: {})", *port.error, *conversion.log)});
  conversion.cached = port.cached;
  conversion.files = {port.files.begin(), port.files.end()};
  conversion.steps.insert(conversion.steps.begin(), port.steps.begin(), port.steps.end());
  if (target == Target::om) {
    conversion.steps.emplace_back("warning: nngauge has never been tested with the real omg");
  }
  ported.model = open_model(port.files.front(), isolation_, control_);
  return ported;
}

std::vector<Target> usual_targets() {
  std::vector targets{Target::mnn, Target::ncnn, Target::tflite, Target::ms};
  if (converter_for(Target::om).state == ToolState::ready) targets.push_back(Target::om);
  return targets;
}

}  // namespace nngauge
