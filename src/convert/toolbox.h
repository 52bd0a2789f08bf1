// The converters on this machine, and the way to run the scripts that drive them.
#pragma once

#include <filesystem>

#include "base/control.h"
#include "base/json_fwd.h"
#include "convert/targets.h"
#include "result/doctor.h"

namespace nngauge {

// `chip` decides between Huawei's two converters, where both are on the PATH.
ConverterInfo converter_for(Target target, const std::string& chip = "");
std::vector<ConverterInfo> list_converters();

// Empty where the converter is also the quantiser.
std::string quantiser_version(Target target);

// Installs what such a port needs, after announcing it. A failure is a UserError.
void install_converter(Target target, Variant variant, const Control& control);

// Has converters/ carry out `job` in `folder`, and returns its report, which may hold an "error".
// All that was printed is in the folder's file "log". `answer` gets what the script asks meanwhile.
using Answer = std::function<Json(const Json& question)>;
Json run_script(Json job, const std::filesystem::path& folder, double limit_s,
                const Control& control, const Answer& answer = {});

// Changes whenever a script does.
std::string scripts_sha256();

}  // namespace nngauge
