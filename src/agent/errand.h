// What the host and an agent agree on. They exchange files, since hdc can do no more.
//
// An errand is a CBOR file in the agent's inbox:
//   protocol, kind    "hello", "probe", "describe" or "round", each with keys of its own
//   deliveries        Parcels whose files were put into the inbox for this errand
//   plugins           The parcels that hold backends
// The answer is a file beside it, with "value" and "logs", or else "failure" or "fault".
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge::agent {

inline constexpr int protocol = 1;

// Below the agent's folder.
inline constexpr const char* inbox = "inbox";
inline constexpr const char* store = "store";

// After an errand's name. The first tells the app that the errand has arrived whole.
inline constexpr const char* start_suffix = ".go";
inline constexpr const char* answer_suffix = ".answer";

// Users' names travel only in here, and never through a shell.
struct ParcelFile {
  std::string name;  // Its path within the parcel.
  std::string sha256;
  std::string sent_as;  // Its name in the inbox.
};
NNGAUGE_JSON_DECLARE(ParcelFile);

// Files that belong together. They are kept in store/ID, and the id is a hash of them.
struct Parcel {
  std::string id;
  std::vector<ParcelFile> files;
};
NNGAUGE_JSON_DECLARE(Parcel);

}  // namespace nngauge::agent
