#include "convert/order.h"

#include "base/json.h"
#include "base/sha256.h"
#include "convert/port.h"
#include "convert/toolbox.h"
#include "models/open.h"
#include "os/files.h"
#include "tensor/files/npy.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

void write_samples(const SomeSamples& samples, const fs::path& folder) {
  fs::create_directory(folder);
  for (std::size_t sample = 0; sample < samples.count; ++sample) {
    std::size_t input = 0;
    for (const Tensor& tensor : samples.tensors(sample)) {
      os::write_file(folder / fmt::format("{}_{}.npy", sample, input++), npy_bytes(tensor));
    }
  }
}

std::vector<std::string> names_of(const std::vector<TensorInfo>& ends) {
  std::vector<std::string> names;
  names.reserve(ends.size());
  for (const TensorInfo& end : ends) names.push_back(end.name);
  return names;
}

Json settings_of(const Order& order, const ConverterInfo& converter) {
  return {{"target", order.target},
          {"variant", order.variant},
          {"device", order.hardware.device},
          {"chip", order.hardware.chip},
          {"shapes", order.shapes},
          {"layouts", order.source->layouts},
          {"exposed", order.exposed},
          {"cures", order.cures},
          {"size_bytes", order.source->size_bytes},
          {"program", converter.version.empty() ? converter.detail : ""},
          {"sample_count", order.calibration.count}};
}

}  // namespace

NNGAUGE_JSON_DEFINE(Cure, rewrite, nodes);

std::string SomeSamples::sha256() const {
  std::vector<Bytes> hashes;
  hashes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) hashes.push_back(Bytes::own(hash(i)));
  return nngauge::sha256(hashes);
}

fs::path cache_entry(const Order& order) {
  const ConverterInfo converter = converter_for(order.target, order.hardware.chip);
  const std::string tool =
      converter.version.empty() ? sha256({os::map_file(converter.detail)}) : converter.version;
  const Json key = Json::array({settings_of(order, converter), joined_hashes(*order.source),
                                fs::path(order.source->path).stem().string(),
                                order.calibration.sha256(), order.kept, tool,
                                order.floats != nullptr ? joined_hashes(order.floats->model) : "",
                                quantiser_version(order.target), scripts_sha256()});
  return os::cache_folder() / "conversions" / sha256({Bytes::own(json_text(key))}).substr(0, 16);
}

Json prepare_job(const Order& order, const char* step, const fs::path& folder) {
  write_samples(order.calibration, folder / "samples");
  write_samples(order.checks, folder / "checks");
  Json job = settings_of(order, converter_for(order.target, order.hardware.chip));
  job["step"] = step;
  job["source"] = fs::absolute(order.source->path).string();
  job["check_count"] = order.checks.count;
  if (order.floats == nullptr) return job;
  write_samples(order.port_calibration, folder / "port_samples");
  job["float_files"] = order.floats->conversion.files;
  job["port_inputs"] = names_of(order.floats->model.info.inputs);
  job["port_outputs"] = names_of(order.floats->model.info.outputs);
  return job;
}

}  // namespace nngauge
