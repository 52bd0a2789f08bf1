// Finds a request's project file, and splits the request into one part for each network.
#pragma once

#include "service/request.h"

namespace nngauge {

struct ProjectRequest {
  Request request;    // As it was, if no project file applies.
  Arguments reports;  // What the file says of the command line's reports.
};
ProjectRequest with_project(const Request& request);

// For the page, whose working directory counts as an operand. No file is trusted there, and
// `confine` sees each path before it is read.
Request with_page_project(const Request& request, void (*confine)(const std::filesystem::path&));

}  // namespace nngauge
