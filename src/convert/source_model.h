// An ONNX model with the user's inputs, and the ports that convert, tune and diverge make of it.
#pragma once

#include <deque>

#include "convert/converter.h"
#include "inputs/inputs.h"
#include "measure/conditions.h"
#include "result/conversions.h"

namespace nngauge {

struct Port {
  Conversion conversion;
  Model model;  // Its `failure` is the converter's, if there are no files.
  ModelChoices choices;
  Order order;
  bool refused = false;  // By its converter, for something in the graph.

  // Reads the model from the conversion's files.
  void open(const Conditions& conditions, const Control& control);
};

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

  // The port lasts as long as this object. Its files are in the cache.
  Port& convert(Target target, Variant variant, std::vector<TensorInfo> exposed = {});

  // With these rewrites too.
  Port& convert_again(const Port& port, const std::vector<Cure>& cures);

 private:
  SomeSamples spread_samples(std::size_t count);
  SomeSamples calibration();
  Note calibration_note(const SomeSamples& calibration);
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
  std::deque<Port> ports_;
};

// For one conversion, and for one search for the nodes to blame.
inline double converter_limit_s(const Conditions& conditions) { return 10 * conditions.timeout_s; }

// The usual four, and om where its converter is here.
std::vector<Target> usual_targets();

// Pairs the inputs or outputs of a port with its source's.
std::vector<EndChange> end_changes(const std::vector<TensorInfo>& own,
                                   const std::vector<TensorInfo>& source, const NameMap& map);

}  // namespace nngauge
