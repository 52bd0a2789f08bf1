// The front door: a request in, progress and a Result out.
#pragma once

#include "base/json_fwd.h"
#include "service/command.h"

namespace nngauge {

// From {"command": "run", "models": ["a.onnx"], "threads": [1, 2], "in-process": true}.
Request parse_request(const Json& json);

// What a shell needs to repeat the request.
std::string command_line(const Request& request);

// The files and folders that the request reads, and those that it writes.
std::vector<std::string> paths_read(const Request& request);
std::vector<std::string> paths_written(const Request& request);

// Fails unless the file can be written, and is neither a model nor something that the request
// reads.
void check_destination(const std::string& path, const Request& request);

const char* version();

// A wrong call is a UserError; a model that fails is part of the Result, or a ModelFailure.
Result handle(Request request, const Control& control);

// For a system that allows no workers.
Result handle_in_process(Request request, Journal& journal, const Control& control);

}  // namespace nngauge
