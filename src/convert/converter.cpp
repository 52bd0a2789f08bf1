#include "convert/converter.h"

#include "base/json.h"
#include "base/sha256.h"
#include "convert/toolbox.h"
#include "os/files.h"
#include "os/job_files.h"
#include "tensor/files/npy.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{4} << 30;
constexpr const char* report_name = "report.json";  // Written last: the entry is whole.

void write_samples(const Calibration& calibration, const fs::path& folder) {
  fs::create_directory(folder);
  for (std::size_t sample = 0; sample < calibration.count; ++sample) {
    std::size_t input = 0;
    for (const Tensor& tensor : calibration.sample(sample)) {
      os::write_file(folder / fmt::format("{}_{}.npy", sample, input++), npy_bytes(tensor));
    }
  }
}

// By the name that the scripts give each file: its place in the cache.
std::vector<std::pair<fs::path, fs::path>> files_of(const Order& order, const fs::path& entry) {
  const fs::path made = std::string("model") + info_of(order.target).extension;
  const fs::path kept = entry / ported_name(order.source.stem(), order.target, order.variant);
  std::vector files{std::pair(made, kept)};
  if (order.target == Target::ncnn) {
    files.emplace_back(fs::path(made).replace_extension(".bin"),
                       fs::path(kept).replace_extension(".bin"));
  }
  return files;
}

}  // namespace

PortFiles convert_model(const Order& order, double limit_s, const Control& control) {
  const ConverterInfo converter = converter_for(order.target);
  Json job{{"step", "convert"},
           {"target", order.target},
           {"variant", order.variant},
           {"shapes", order.shapes},
           {"layouts", order.layouts},
           {"exposed", order.exposed},
           {"size_bytes", order.size_bytes},
           {"program", converter.version.empty() ? converter.detail : ""},
           {"sample_count", order.calibration.count}};
  const std::string tool =
      converter.version.empty() ? sha256({os::map_file(converter.detail)}) : converter.version;
  const Json key = Json::array({job, order.source_sha256, order.source.stem().string(),
                                order.calibration.sha256, tool, scripts_sha256()});
  const fs::path cache = os::cache_folder() / "conversions";
  const fs::path entry = cache / sha256({Bytes::own(json_text(key))}).substr(0, 16);
  const auto files = files_of(order, entry);

  PortFiles port{.log = entry / "log", .cached = fs::exists(entry / report_name)};
  for (const auto& [made, kept] : files) port.cached = port.cached && fs::exists(kept);
  if (!port.cached) {
    install_converter(order.target, control);
    const os::TempDir scratch;
    write_samples(order.calibration, scratch.path() / "samples");
    job["source"] = fs::absolute(order.source).string();
    const Json report = run_script(job, scratch.path(), limit_s, control);
    // Or the port of another model would be kept under this one's hash.
    for (const fs::path& file : order.source_files) os::require_unchanged(file);
    fs::create_directories(entry);
    os::write_file(port.log, os::map_file(scratch.path() / "log").text());
    if (report.contains("error")) {
      port.error = fmt::format("{}: {}", converter.tool, report["error"].get<std::string>());
      return port;
    }
    for (const auto& [made, kept] : files) {
      os::copy_file(scratch.path() / "out" / made, kept);
    }
    os::write_file(entry / report_name, json_text(report));
    os::prune_folder(cache, max_cache_bytes);
  }
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  Json::parse(os::map_file(entry / report_name).text()).at("steps").get_to(port.steps);
  for (const auto& [made, kept] : files) port.files.push_back(kept);
  return port;
}

}  // namespace nngauge
