#include "convert/converter.h"

#include <algorithm>

#include "base/codes.h"
#include "base/json.h"
#include "convert/toolbox.h"
#include "models/open.h"
#include "os/files.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{4} << 30;
constexpr const char* report_name = "report.json";  // Written last: the entry is whole.

Json read_json(const fs::path& file) { return Json::parse(os::map_file(file).text()); }

// The script calls each file "model", with the extensions that the port will have.
std::vector<fs::path> kept_files(const Order& order, const Json& report, const fs::path& entry) {
  const std::string stem =
      ported_stem(fs::path(order.source->path).stem(), order.target, order.variant);
  std::vector<fs::path> files;
  for (const std::string made : report.at("files"))
    files.push_back(entry / (stem + made.substr(made.find('.'))));
  return files;
}

// Whether a rewrite with a condition is made depends on the samples.
std::optional<Json> cached_report(const Order& order, const fs::path& entry) {
  if (!fs::exists(entry / report_name)) return std::nullopt;
  Json report = read_json(entry / report_name);
  const std::vector<fs::path> files = kept_files(order, report, entry);
  if (!std::all_of(files.begin(), files.end(), [](const auto& file) { return fs::exists(file); }) ||
      (report.contains("checks") && report["checks"] != order.checks.sha256()))
    return std::nullopt;
  return report;
}

Json run_step(const Order& order, const char* step, const fs::path& folder, double limit_s,
              const Control& control, const Answer& answer = {}) {
  install_converter(order.target, order.variant, control);
  Json report = run_script(prepare_job(order, step, folder), folder, limit_s, control, answer);
  if (report.contains("invalid")) {
    throw ModelFailure(
        Message(Code::invalid_source,
                {{"path", order.source->path}, {"cause", report["invalid"].get<std::string>()}}));
  }
  return report;
}

void store(const Order& order, Json report, const fs::path& folder, const fs::path& entry) {
  // Or the port of another model would be kept under this one's hash.
  require_unchanged(*order.source);
  fs::create_directories(entry);
  os::write_file(entry / "log", os::map_file(folder / "log").text());
  if (report.contains("error")) return;
  fs::remove(entry / report_name);
  const std::vector<fs::path> files = kept_files(order, report, entry);
  for (std::size_t i = 0; i < files.size(); ++i)
    os::copy_file(folder / report["files"][i].get<std::string>(), files[i]);
  if (report.value("depends_on_samples", false)) report["checks"] = order.checks.sha256();
  os::write_file(entry / report_name, json_text(report));
  os::prune_folder(entry.parent_path(), max_cache_bytes);
}

Note growth_note(const Json& growth) {
  const std::map<std::string, Code> causes{{"tied", Code::grown_by_tied_weights},
                                           {"widened", Code::grown_by_widening},
                                           {"folded", Code::grown_by_folding},
                                           {"converter", Code::grown_by_converter}};
  const Message cause(causes.at(growth.at("cause")),
                      {{"tensor", growth.at("tensor").get<std::string>()},
                       {"mb", growth.at("bytes").get<double>() / (1 << 20)}});
  return {Code::port_larger, {{"ratio", growth.at("ratio").get<double>()}, {"cause", cause}}};
}

fs::path cures_file(Order order) {
  order.cures.clear();
  return cache_entry(order) / "cures.json";
}

PortFiles port_of(const Order& order, const Json& report, const fs::path& entry) {
  PortFiles port{.log = entry / "log"};
  read_member(report, "lacking", port.lacking);
  read_member(report, "steps", port.steps);
  read_member(report, "rewrites", port.rewrites);
  read_member(report, "refused", port.refused);
  if (report.contains("error")) {
    const std::string tool = is_quantised(order.variant)
                                 ? "quantising"
                                 : converter_for(order.target, order.hardware.chip).tool;
    port.error = report["error"];
    if (!port.lacking) port.error = fmt::format("{}: {}", tool, *port.error);
    return port;
  }
  for (const Rewrite& rewrite : report.value("conditions", std::vector<Rewrite>())) {
    port.steps.push_back(
        {Code::rewrite_condition,
         {{"rewrite", rewrite.name}, {"condition", rewrite.condition.value_or("")}}});
  }
  if (!report.value("growth", Json()).is_null())
    port.steps.push_back(growth_note(report["growth"]));
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  port.files = kept_files(order, report, entry);
  return port;
}

}  // namespace

PortFiles convert_model(const Order& order, double limit_s, const Control& control) {
  const fs::path entry = cache_entry(order);
  if (const std::optional<Json> cached = cached_report(order, entry)) {
    PortFiles port = port_of(order, *cached, entry);
    port.cached = true;
    return port;
  }
  const os::TempDir scratch;
  const char* const step = is_quantised(order.variant) ? "quantise" : "convert";
  return keep_port(order, run_step(order, step, scratch.path(), limit_s, control), scratch.path());
}

PortFiles keep_port(const Order& order, const Json& report, const fs::path& folder) {
  const fs::path entry = cache_entry(order);
  store(order, report, folder, entry);
  return port_of(order, report, entry);
}

Json rank_layers(const Order& order, double limit_s, const Control& control) {
  const Order of_source{.source = order.source,
                        .variant = order.variant,
                        .checks = order.checks,
                        .calibration = order.calibration};
  const fs::path file = cache_entry(of_source) / "ranking.json";
  if (fs::exists(file)) return read_json(file);
  const os::TempDir scratch;
  Json report =
      run_step(of_source, "ranking", scratch.path(), limit_s, control, [&](const Json& question) {
        control.progress(question.at("done"), "ranking the layers");
        return Json::object();
      });
  require_unchanged(*order.source);
  if (report.contains("error"))
    fail("its layers cannot be ranked: {}", report["error"].get<std::string>());
  fs::create_directories(file.parent_path());
  os::write_file(file, json_text(report));
  return report;
}

std::vector<Cure> recall_cures(const Order& order) {
  const fs::path file = cures_file(order);
  return fs::exists(file) ? read_json(file).get<std::vector<Cure>>() : std::vector<Cure>();
}

void keep_cures(const Order& order) {
  const fs::path file = cures_file(order);
  fs::create_directories(file.parent_path());
  os::write_file(file, json_text(Json(order.cures)));
}

}  // namespace nngauge
