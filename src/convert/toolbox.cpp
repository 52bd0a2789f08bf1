#include "convert/toolbox.h"

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/sha256.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/log_file.h"
#include "os/process.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// What converters/install.py can install.
struct Package {
  std::string_view tool;
  const char* version;
  const char* content;
  int megabytes;
};
// Every conversion needs the first two: the Python that the scripts run in, and their rewriter.
constexpr std::array packages{
    Package{"onnx", "1.24.2", "ONNX Runtime and onnx from PyPI, with Python 3.11 from conda-forge",
            500},
    Package{"onnxscript", "0.7.2", "onnxscript from PyPI", 11},
    Package{"mnn", "3.6.1", "MNN's converter from PyPI", 30},
    Package{"pnnx", "20261020", "pnnx from PyPI", 85},
    Package{"onnx2tf", "2.6.9", "onnx2tf from PyPI, with Python 3.12 from conda-forge", 820},
    Package{"ncnn", "1.0.20261020", "ncnn's Python package from PyPI", 30},
    Package{"ai-edge-quantizer", "0.10.0", "ai-edge-quantizer from PyPI", 210}};

const Package* package_of(const char* tool) {
  const auto* const found = std::find_if(packages.begin(), packages.end(), [&](const Package& p) {
    return tool != nullptr && p.tool == tool;
  });
  return found != packages.end() ? &*found : nullptr;
}

fs::path folder_of(const Package& package) {
  return os::cache_folder() / "converters" / package.tool;
}

bool is_installed(const Package& package) {
  const fs::path stamp = folder_of(package) / ".recipe";
  return fs::exists(stamp) && os::map_file(stamp).text() == package.version;
}

fs::path scripts_folder() { return os::own_folder() / "converters"; }

// The other side of converters/host.py.
void answer_question(const fs::path& folder, const Answer& answer) {
  const fs::path file = folder / "question.json";
  if (!fs::exists(file)) return;
  const Json question = Json::parse(os::map_file(file).text());
  fs::remove(file);
  os::write_file(folder / "answer.json", json_text(answer(question)));
}

struct OutOfTime : std::exception {};

Json run_with(const fs::path& python, Json job, const fs::path& folder, double limit_s,
              const Control& control, const Answer& answer = {}) {
  job["cache"] = os::cache_folder().string();
  os::write_file(folder / "job.json", json_text(job));
  const std::int64_t start_ns = os::now_ns();
  try {
    os::Child(
        os::tied_to_parent({python, "-I", "-B", "-u", "-X", "utf8", scripts_folder(), folder}),
        os::create_log(folder / "log"))
        .wait([&] {
          control.go_on();
          if (os::seconds_since(start_ns) > limit_s) throw OutOfTime();
          if (answer) answer_question(folder, answer);
        });
  } catch (const OutOfTime&) {
    return {{"out_of_time", true},
            {"error", fmt::format("it took more than {:.3g} s. Raise --timeout; a converter gets "
                                  "ten times that",
                                  limit_s)}};
  } catch (const UserError& error) {
    return {{"error", error.what()}};
  }
  if (!fs::exists(folder / "report.json")) return {{"error", "its process crashed"}};
  return Json::parse(os::map_file(folder / "report.json").text());
}

fs::path own_python() { return folder_of(packages.front()) / "bin/python"; }

void install(const Package& package, const fs::path& python, const Control& control) {
  constexpr double limit_s = 3600;
  if (is_installed(package)) return;
  control.announce(fmt::format("installing {} into {} (once; about {} MB)", package.content,
                               folder_of(package).string(), package.megabytes));
  const os::TempDir folder;
  const Json report =
      run_with(python, {{"step", "install"}, {"tool", package.tool}, {"version", package.version}},
               folder.path(), limit_s, control);
  if (report.contains("error")) {
    fail("cannot install {}: {}. It needs python3 with venv, and a network that pip can use.",
         package.content, report["error"].get<std::string>());
  }
}

// No call of atc without a chip is known, and omg needs none.
std::optional<fs::path> find_npu_converter(const std::string& chip) {
  const auto atc = os::find_program("atc");
  const auto omg = os::find_program("omg");
  return atc && (!omg || !chip.empty()) ? atc : omg;
}

}  // namespace

ConverterInfo converter_for(Target target, const std::string& chip) {
  ConverterInfo info{target, info_of(target).tool};
  if (const Package* const package = package_of(info_of(target).tool)) {
    info.version = package->version;
    const bool ready = is_installed(*package);
    info.state = ready ? ToolState::ready : ToolState::on_first_use;
    info.detail = ready ? folder_of(*package).string()
                        : fmt::format("{}, about {} MB", package->content, package->megabytes);
    return info;
  }
  const auto program =
      target == Target::om ? find_npu_converter(chip) : os::own_folder() / info.tool;
  if (program && fs::exists(*program)) {
    info.state = ToolState::ready;
    info.tool = program->filename();
    info.detail = *program;
  } else {
    info.detail =
        target == Target::om
            ? "neither atc nor omg is on the PATH. Source set_env.sh of Huawei's CANN toolkit for "
              "atc, or add tools/tools_omg of the older CANN Kit tools for omg"
            : "this build has no MindSpore Lite converter. Run `make` on x86-64";
  }
  return info;
}

std::vector<ConverterInfo> list_converters() {
  std::vector<ConverterInfo> all;
  for (const char* name : enum_names(Target{})) {
    all.push_back(converter_for(*parse_enum<Target>(name)));
  }
  return all;
}

std::string quantiser_version(Target target) {
  const Package* const package = package_of(info_of(target).quantiser);
  return package != nullptr ? package->version : "";
}

void install_converter(Target target, Variant variant, const Control& control) {
  install(packages.front(), "python3", control);
  install(packages.at(1), own_python(), control);
  const TargetInfo info = info_of(target);
  for (const char* const tool : {info.tool, is_quantised(variant) ? info.quantiser : nullptr}) {
    if (const Package* const package = package_of(tool)) install(*package, own_python(), control);
  }
}

Json run_script(Json job, const fs::path& folder, double limit_s, const Control& control,
                const Answer& answer) {
  return run_with(own_python(), std::move(job), folder, limit_s, control, answer);
}

std::string scripts_sha256() {
  const std::set<fs::path> files(fs::recursive_directory_iterator(scripts_folder()), {});
  std::vector<Bytes> texts;
  for (const fs::path& file : files) {
    if (file.extension() == ".py") texts.push_back(os::map_file(file));
  }
  return sha256(texts);
}

}  // namespace nngauge
