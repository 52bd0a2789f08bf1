// What a front end asks for, once its flags have been read.
#pragma once

#include <variant>

#include "base/json_fwd.h"
#include "jobs/compare.h"
#include "jobs/convert.h"
#include "jobs/diverge.h"
#include "jobs/doctor.h"
#include "jobs/gate.h"
#include "jobs/inspect.h"
#include "jobs/profile.h"
#include "jobs/report.h"
#include "jobs/run.h"
#include "jobs/tensor.h"
#include "jobs/tune.h"
#include "service/device_settings.h"

namespace nngauge {

using Settings = std::variant<RunSettings, InspectSettings, CompareSettings, DivergeSettings,
                              ProfileSettings, ConvertSettings, TuneSettings, GateSettings,
                              ReportSettings, TensorSettings, DoctorSettings>;

// What a part of a project has beside its flags.
struct ProjectPart {
  std::string network;
  std::set<std::string> pairs;  // Of `gate`.
  // As in InputSettings.
  std::set<std::string> shared_dims;
  bool shares_picture_flags = false;
};

struct Request {
  Settings settings;
  DeviceSettings where;
  Arguments arguments;                   // What it was read from, to store it or to read it again.
  std::string command_line;              // What a shell needs to repeat it.
  std::vector<std::string> files_named;  // Operands and the like, which must exist.
  std::vector<std::string> reports;      // The files that the front end will write.
  std::vector<std::string> destinations;

  // With a project file: the request for each of its networks, which are carried out in its place.
  std::vector<Request> parts;
  ProjectPart part;
  Notes notes;  // What was made of that file.
};

// The command's flags, which fill `request`.
Flags declared(const std::string& command, Request& request);

// A wrong call is a UserError.
Request read_request(const Arguments& arguments);

// From {"command": "run", "models": ["a.onnx"], "threads": [1, 2], "in-process": true}.
Arguments arguments_in(const Json& json);

// Of a request for several devices. Each writes below a folder of its own.
Request for_one_device(const Request& request, const remote::Address& address);

// All files and folders that the request is known to read.
std::vector<std::string> paths_read(const Request& request);

// Its --option flags.
std::vector<BackendOption> backend_options(const Request& request);

// Fails unless the file can be written, and is neither a model nor something that the request
// reads.
void check_destination(const std::string& path, const Request& request);

}  // namespace nngauge
