// What the host and an agent agree on. They exchange files, since hdc can do no more.
//
// A request is a CBOR file in the agent's inbox:
//   protocol, kind    "hello", "probe", "describe", "round" or "sequence", each with its own keys
//   deliveries        File sets whose files were put into the inbox for this request
//   plugins           The file sets that hold the agent and its backends
//   keep              Whether what the job leaves, such as an NPU's cache, outlives it
// The answer is a file beside it, with "value" and "logs", or else "failure" or "fault".
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge::agent {

inline constexpr int protocol = 5;

// What the agent's program prints when it is given no request.
inline constexpr const char* greeting = "nngauge-agent runs";

// Below the agent's folder.
inline constexpr const char* inbox = "inbox";
inline constexpr const char* store = "store";
inline constexpr const char* jobs = "jobs";  // Each job's temporary files, under its id.

// After a request's name. The first tells the app that the request has arrived whole.
inline constexpr const char* start_suffix = ".go";
inline constexpr const char* answer_suffix = ".answer";

// Users' names travel only in here, and never through a shell.
struct SentFile {
  std::string name;     // Its path within the file set.
  std::string sha256;   // Empty where no cable lies between.
  std::string sent_as;  // Its name in the inbox.
};
NNGAUGE_JSON_DECLARE(SentFile);

// Files that belong together. They are kept in store/ID, and the id is a hash of them. Before it
// stands "JOB-" if they are to go when that job ends.
struct FileSet {
  std::string id;
  std::vector<SentFile> files;
};
NNGAUGE_JSON_DECLARE(FileSet);

}  // namespace nngauge::agent
