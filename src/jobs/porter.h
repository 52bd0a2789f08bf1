// An ONNX model with the user's inputs, from which convert, tune and diverge order their ports.
#pragma once

#include <deque>

#include "convert/converter.h"
#include "jobs/feeds.h"
#include "result/decisions.h"

namespace nngauge {

struct Ported {
  Conversion conversion;
  Model model;  // Its `failure` is the converter's, if there are no files.
};

class Porter {
 public:
  // A file that is no ONNX model, or inputs that do not fit it, are UserErrors.
  Porter(const std::string& source, const DataRequest& data, const Isolation& isolation,
         Control control);
  Porter(const Porter&) = delete;
  Porter& operator=(const Porter&) = delete;
  ~Porter() = default;

  [[nodiscard]] const Model& source() const { return source_; }
  // The source is their reference.
  Feeds& feeds() { return feeds_; }
  // Noise says nothing about the range of real values.
  [[nodiscard]] bool can_calibrate() const { return can_calibrate_; }

  // The result lasts as long as this object. Its files are in the cache.
  Ported& port(Target target, Precision variant, std::vector<TensorInfo> exposed = {});

 private:
  Calibration calibration(std::vector<std::string>& steps);

  Isolation isolation_;
  Control control_;
  Model source_;
  std::vector<Model> no_models_;
  Feeds feeds_;
  bool shape_given_;
  bool can_calibrate_;
  std::map<std::string, Shape> shapes_;
  std::deque<Ported> ports_;
};

// The usual four, and om where its converter is here.
std::vector<Target> usual_targets();

}  // namespace nngauge
