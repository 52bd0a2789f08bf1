// An ONNX model with the user's inputs, and the ports that convert, tune and diverge make of it.
#pragma once

#include <deque>

#include "convert/calibration.h"
#include "convert/converter.h"
#include "convert/port.h"

namespace nngauge {

class SourceModel {
 public:
  // A file that is no ONNX model, or inputs that do not fit it, are UserErrors.
  SourceModel(const std::string& path, const InputSettings& settings, const Conditions& conditions,
              Control control, Hardware hardware = {});
  SourceModel(const SourceModel&) = delete;
  SourceModel& operator=(const SourceModel&) = delete;
  ~SourceModel() = default;

  [[nodiscard]] const Model& model() const { return model_; }
  // This model is their reference.
  Inputs& inputs() { return inputs_; }
  // False for noise, which says nothing about the range of real values.
  [[nodiscard]] bool can_calibrate() const { return can_calibrate_; }

  // Reads every sample, so one that does not fit is a UserError now.
  bool samples_differ_in_size();
  // Whether such a port takes one size only, where this model takes others too.
  [[nodiscard]] bool freezes_sizes(Target target) const;

  // To fp32 or fp16. The port lasts as long as this object. Its files are in the cache.
  Port& convert(Target target, Variant variant, std::vector<TensorInfo> exposed = {});
  // With these rewrites too.
  Port& convert_again(const Port& port, const std::vector<Cure>& cures);
  // To any other variant, with no layer kept in float.
  Port& quantise(const Port& floats, Variant variant);

  // The steps of those, for a search that has its files made in another way.
  Order order_for(const Port& floats, Variant variant);
  [[nodiscard]] Port open_port(Order order, PortFiles made) const;
  Port& keep(Order order, PortFiles made);

 private:
  Port& carry_out(Order order);

  Conditions conditions_;
  Control control_;
  Hardware hardware_;
  Model model_;
  ModelChoices port_choices_;
  Inputs inputs_;
  bool shape_given_;
  bool can_calibrate_;
  std::map<std::string, Shape> shapes_;
  std::optional<Calibration> calibration_;
  std::deque<Port> ports_;
};

// False where the target lacks the variant, or there is no fp32 port to start from.
bool can_quantise(const Order& order);

// For one conversion, and for one search for the nodes to blame.
inline double converter_limit_s(const Conditions& conditions) { return 10 * conditions.timeout_s; }

// The usual four, and om where its converter is here.
std::vector<Target> usual_targets();

// Pairs the inputs or outputs of a port with its source's.
std::vector<EndChange> end_changes(const std::vector<TensorInfo>& own,
                                   const std::vector<TensorInfo>& source, const NameMap& map);

}  // namespace nngauge
