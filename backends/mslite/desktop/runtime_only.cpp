// This file replaces converter.cpp and log.cpp for an SDK's libmindspore-lite, which has neither a
// converter nor glog. That library writes its log to standard error, where the host captures it.
#include "../engine.h"
#include "converter.h"
#include "log.h"

namespace mslite {

void restart_log() {}

std::string logged_errors() { return {}; }

void convert_to_ms(SourceFormat, const std::filesystem::path&, const std::filesystem::path&,
                   const WeightSettings&) {
  throw nng::Error(std::string("this build of MindSpore Lite does not read MindIR. ") +
                   mindir_cure);
}

}  // namespace mslite
