// All that shapes one conversion, and how the scripts in converters/ are told of it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "base/device.h"
#include "convert/targets.h"
#include "models/model.h"

namespace nngauge {

struct Port;

// Some of the user's inputs, read one at a time.
struct SomeSamples {
  std::size_t count = 0;
  std::function<std::vector<Tensor>(std::size_t)> tensors;
  std::function<std::string(std::size_t)> hash;

  [[nodiscard]] std::string sha256() const;
};

// A rewrite, by its name in converters/rewrites/, for these nodes.
struct Cure {
  std::string rewrite;
  std::vector<std::string> nodes;

  bool operator==(const Cure&) const = default;
};
NNGAUGE_JSON_DECLARE(Cure);

// --device and --chip.
struct Hardware {
  Device device = Device::cpu;
  std::string chip;
};

struct Order {
  const Model* source = nullptr;
  Target target = Target::onnx;
  Variant variant = Variant::fp32;
  Hardware hardware;
  std::map<std::string, Shape> shapes;  // Of the inputs that are to be fixed.
  std::vector<TensorInfo> exposed;      // Inner float32 tensors that become outputs too.
  SomeSamples checks;                   // On which a rewritten graph is checked against the source.
  std::vector<Cure> cures;

  // Of a quantised variant.
  const Port* floats = nullptr;   // The fp32 port that it is made from.
  SomeSamples calibration;        // As the source is fed,
  SomeSamples port_calibration;   // and as that port is.
  std::vector<std::string> kept;  // The nodes that a search has left in float.
};

// Its folder in the cache, which may not exist yet.
std::filesystem::path cache_entry(const Order& order);

// Writes the samples to `folder`, and gives the job for a script that runs there.
Json prepare_job(const Order& order, const char* step, const std::filesystem::path& folder);

}  // namespace nngauge
