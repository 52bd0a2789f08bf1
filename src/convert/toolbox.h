// The converters on this machine, and the way to run the scripts that drive them.
#pragma once

#include <filesystem>

#include "base/control.h"
#include "base/json_fwd.h"
#include "convert/targets.h"

namespace nngauge {

enum class ToolState : std::uint8_t { ready, on_first_use, missing };
constexpr auto enum_names(ToolState) { return std::array{"ready", "on_first_use", "missing"}; }

struct ConverterInfo {
  Target target = Target::onnx;
  std::string tool;
  std::string version;
  ToolState state = ToolState::missing;
  std::string detail;  // Where it is, how large its download is, or how to get it.
};
NNGAUGE_JSON_DECLARE(ConverterInfo);

ConverterInfo converter_for(Target target);
std::vector<ConverterInfo> list_converters();

// Installs what the target needs, after announcing it. A failure is a UserError.
void install_converter(Target target, const Control& control);

// Has converters/ carry out `job` in `folder`, and returns its report, which may hold an "error".
// All that was printed is in the folder's file "log".
Json run_script(Json job, const std::filesystem::path& folder, double limit_s,
                const Control& control);

// Changes whenever a script does.
std::string scripts_sha256();

}  // namespace nngauge
