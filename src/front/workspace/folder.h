// The working directory, which is all that the page may see. Paths are relative to it.
#pragma once

#include <filesystem>

#include "base/json_fwd.h"
#include "os/descriptor.h"
#include "service/request.h"

namespace nngauge::workspace {

inline constexpr const char* results_folder = "nngauge-results";
inline constexpr const char* uploads_folder = "uploads";

// Fails for a flag that only the command line may give.
Request read_page_request(const Arguments& arguments);

// Fails if the request names a path outside the folder, be it through a link or an option.
void confine(const Request& request);

// Of a request that has been confined. What its project file says is confined too.
Request with_confined_project(const Request& request);

// Fails if a model in the folder brings a file from outside it.
void confine_companion(const std::string& model, const std::string& companion);

// Removes what is left of uploads whose server was killed.
void remove_abandoned_uploads(const std::string& folder = uploads_folder);

// {"models": [{"path", "backend", "size_bytes"}], "tensors": [..], "folders": [..],
//  "projects": [..], "cut": false}
Json list_files();

// A file that arrives in pieces. It appears whole or not at all, and replaces nothing.
class Upload {
 public:
  explicit Upload(const std::string& name, const std::string& folder = uploads_folder);
  ~Upload();
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;

  [[nodiscard]] bool append(std::string_view piece);
  // Returns its path.
  std::string finish();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
  os::Descriptor file_;  // Locked for as long as the upload goes on.
  bool whole_ = true;
};

}  // namespace nngauge::workspace
